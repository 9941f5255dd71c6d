package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/vk"
)

type devicesCmd struct{}

func (*devicesCmd) Run(c *console) error {
	devices, err := vk.Devices()
	if err != nil {
		return err
	}
	table, usable := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0), false
	for _, d := range devices {
		verdict := "usable"
		if d.Unusable != "" {
			verdict = "cannot be used: " + d.Unusable
		}
		usable = usable || d.Unusable == ""
		fmt.Fprintf(table, "%d\t%s\t%s\tVulkan %s\t%s\t%s\n",
			d.Index, printable.Line(d.Name), d.Type, d.APIVersion, printable.Line(d.Driver), verdict)
	}
	if err := table.Flush(); err != nil || usable {
		return err
	}
	return errors.New("none of the devices can be used")
}

type deviceFlags struct {
	Device   string `placeholder:"NAME" help:"Use the device with this in its name, or this number in 'viewer devices'."`
	Validate bool   `help:"Turn on Vulkan validation, whose errors fail the run. So does THRONG_VALIDATE=1."`
}

// withDevice opens a device for the length of work. Validation errors come out when it closes.
func (f deviceFlags) withDevice(options vk.Options, work func(*vk.Device) error) error {
	options.Device, options.Validate = f.Device, f.Validate || os.Getenv("THRONG_VALIDATE") == "1"
	device, err := vk.Open(options)
	if err != nil {
		return err
	}
	return cmp.Or(work(device), device.Close())
}
