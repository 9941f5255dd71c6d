# Each target first installs the system packages it lacks; see tools/setup.

GO ?= go
# More for the viewer's command line, as in: make run ARGS='model.glb --count 100'
ARGS ?=
PICTURE := out/crowd.png

# With -trimpath, Dear ImGui is built once more. To do without: make dist DISTFLAGS=
DISTFLAGS ?= -trimpath

# These tools' hundreds of dependencies stay out of go.mod, and their binaries out of the checkout.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/throng
LINT_VERSION := v2.15.0
LINTER ?= $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
APIDIFF_VERSION := v0.0.0-20261211212107-2c960c75c82f
APIDIFF ?= $(TOOLS)/apidiff-$(APIDIFF_VERSION)/apidiff

# macOS and Windows always have a display. On Wayland the window goes through XWayland.
HAS_DISPLAY := $(or $(DISPLAY),$(filter Darwin,$(shell uname -s)),$(filter Windows_NT,$(OS)))

# Draco's build tags, if the library is there; dracoshared is for systems without libdraco.a.
# The recipe's shell decides, since tools/setup may only just have installed it.
# To build without Draco: make TAGS=
TAGS ?= $$($(CXX) -E -x c++ -I/opt/homebrew/include -include draco/draco_features.h /dev/null >/dev/null 2>&1 \
	&& { $(CXX) -print-file-name=libdraco.a | grep -q / && echo draco || echo draco,dracoshared; })
# Runs a command with those tags in the shell variable tags, and shows it as it is run.
TAGGED = @tags=$(TAGS); set -x;

.PHONY: run build headless gpu-report dist windows test lint api api-check prebuild shaders clean help

ifneq ($(HAS_DISPLAY),)
run: build ## Show a crowd in a window or, with no display, draw it to out/crowd.png
	bin/viewer $(ARGS)
else
run: headless
	@mkdir -p $(dir $(PICTURE))
	bin/viewer-headless render -o $(PICTURE) $(ARGS)
	@echo "There is no display, so the crowd was drawn to $(CURDIR)/$(PICTURE)"
endif

build: ## Build bin/viewer
	@tools/setup vulkan window draco
	$(TAGGED) $(GO) build -tags "$$tags" -o bin/viewer ./cmd/viewer

headless: ## Build bin/viewer-headless, which has no window and needs no X11
	@tools/setup vulkan draco
	$(TAGGED) $(GO) build -tags "headless,$$tags" -o bin/viewer-headless ./cmd/viewer

gpu-report: headless ## Check this GPU against the CPU and measure it, into out/gpu-report.md
	@mkdir -p out
	bin/viewer-headless report -o out/gpu-report.md $(ARGS)

dist: ## Pack the last commit's viewers, with the docs, into an archive in out/
	@tools/setup window draco dist
	$(TAGGED) GO=$(GO) tools/dist "$$tags" $(DISTFLAGS)

windows: ## Cross-compile the headless viewer and the examples into bin/windows, and vet
	@tools/setup headers windows
	GO=$(GO) tools/windows

test: ## Run the tests; they need no GPU and no display
	@tools/setup vulkan headers window draco test shaders
	$(TAGGED) $(GO) test -timeout 30m -tags "$$tags" $(TESTFLAGS) ./...

lint: $(LINTER) ## Check formatting, vet and lint, with and without the window and Draco
	@tools/setup headers window draco
	@unformatted=$$(gofmt -l .) && [ -z "$$unformatted" ] || { echo "Run gofmt -w on:" $$unformatted; exit 1; }
	$(TAGGED) $(GO) vet -tags "$$tags" ./...
	$(GO) vet -tags headless ./...
	$(TAGGED) $(LINTER) run --build-tags "$$tags" ./...
	$(LINTER) run --build-tags headless ./cmd/... ./internal/formats/draco/... ./internal/formats/gltf/...

api: $(APIDIFF) ## Record additions to the API and the viewer's flags in api/
	$(GO) run ./tools/api -apidiff $(APIDIFF) -record
	THRONG_RECORD=1 $(GO) test -tags headless -count=1 -run AsRecorded ./cmd/viewer

api-check: $(APIDIFF) ## Fail if the API or the viewer's flags differ from api/
	$(GO) run ./tools/api -apidiff $(APIDIFF)
	$(GO) test -tags headless -run AsRecorded ./cmd/viewer

# The slow builds, for .ci/run to start early.
prebuild:
	$(TAGGED) $(GO) build -tags "$$tags" ./cmd/viewer/internal/ui
	$(MAKE) $(LINTER) $(APIDIFF)

$(LINTER):
	@tools/setup
	GOBIN=$(@D) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(APIDIFF):
	@tools/setup
	GOBIN=$(@D) $(GO) install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

shaders: ## Compile the GLSL that changed to SPIR-V
	@tools/setup shaders
	$(GO) run ./tools/spirv

clean: ## Remove bin/ and out/
	rm -rf bin out

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
