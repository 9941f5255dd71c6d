package crowdstate

import (
	"testing"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testenv"
)

// A field that is added to one of these needs a place in a checkpoint, in memory and as bytes, or a reason here.
func TestCheckpointsKnowEveryField(t *testing.T) {
	const saved, derived, rising, setUp = "saved", "kept up by the setters", "only rises", "set-up"
	testenv.KnowsFields[State](t, map[string]string{
		saved:   "occupants instances held exact constraints placements mounts looks footings",
		derived: "occupied count mirrored tinted extent extentFresh",
		rising:  "stamps clock arrivals departures synced rolledBack",
		setUp:   "owner threads",
	})
	testenv.KnowsFields[constraints](t, map[string]string{saved: "bySlot", derived: "count joints morphWeight mirrors strays", rising: "useClock", setUp: "skeleton"})
	testenv.KnowsFields[placements](t, map[string]string{saved: "bySlot", derived: "all mirrored tracked"})
	testenv.KnowsFields[mounts](t, map[string]string{saved: "bySlot", derived: "carriers riders"})
	testenv.KnowsFields[footings](t, map[string]string{saved: "bySlot", derived: "count", setUp: "legs"})
	testenv.KnowsFields[looks](t, map[string]string{saved: "bySlot", derived: "records buckets unused outfits uses glowColor outlineColor", rising: "clock indexClock"})
	testenv.KnowsFields[exactPlaces](t, map[string]string{saved: "positions axes"})
	testenv.KnowsFields[Mount](t, map[string]string{saved: "Carrier Character Joint IgnoresScale"})
	testenv.KnowsFields[LookKey](t, map[string]string{saved: "Outfit Fade Glow Outline GlowColor OutlineColor NoShadow"})
	testenv.KnowsFields[PartLook](t, map[string]string{saved: "Shown Color Material"})
	testenv.KnowsFields[layout.Footing](t, map[string]string{saved: "Planes"})
	testenv.KnowsFields[layout.Instance](t, map[string]string{saved: "Transform Tint", "measured before each frame": "Stray"})
	testenv.KnowsFields[layout.Constraint](t, map[string]string{saved: "Target Weight Vector Kind Rotation Joints Flags More", "set on the way to the GPU": "Slot Rest"})
}
