# make play [WORLD=my-level.glb] [FLAGS="--seed 2"]   walk through the town, or a world of your own
# make test                                           run every test
# make build                                          build bin/throng and bin/client-g3n
# make dist [PLATFORMS=linux/arm64] [CLIENT=false]    write the archives of a release, and their checksums, to dist/
# make bench [QUICK=1] [ONLY=crowd,route]             measure it beside Recast and Detour, and at scale
# make lint                                           run the formatters, linters and type checkers
# make soak [SOAK_FOR=10m] [SOAK_BOTS=200]            leave a server running on loopback, under bots that misbehave
# make fuzz [FUZZTIME=5m] [FUZZ=obj]                  run each fuzz target in turn, or those that match
#
# Each installs the system packages that it lacks.

# Property tests are seeded. To explore further: make test RAPID_SEED=2 RAPID_CHECKS=1000
export RAPID_SEED ?= 1
export RAPID_NOFAILFILE ?= true

# sudo resets the path, and so loses a Go that was installed as go.dev says.
export PATH := $(PATH):/usr/local/go/bin

# Go stamps the commit on a program, and fails if git will not name it, as in a checkout that is another user's.
ifneq ($(shell test ! -e .git || git rev-parse HEAD >/dev/null 2>&1 || echo unreadable),)
export GOFLAGS += -buildvcs=false
endif

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
CLIENT ?= true

STATICCHECK = honnef.co/go/tools/cmd/staticcheck@v0.8.2

.PHONY: play build throng client dist test race soak fuzz bench lint

play: build
	exec bin/client-g3n $(if $(WORLD),"$(WORLD)") $(FLAGS)

build: client throng

throng:
	@scripts/packages go
	CGO_ENABLED=0 go build -o bin/ ./cmd/throng

client:
	@scripts/packages play
	CGO_ENABLED=1 go build -o bin/ ./client-g3n

dist:
	@scripts/packages $(if $(filter true,$(CLIENT)),play,go)
	CGO_ENABLED=0 go run -trimpath ./internal/dist -client=$(CLIENT) $(PLATFORMS)

test:
	@scripts/packages test
	@$(MAKE) --no-print-directory node_modules
	go test -timeout 20m ./...

race:
	@scripts/packages test
	CGO_ENABLED=1 go test -race -timeout 10m ./server -run '^TestSoak$$'

SOAK_FOR ?= 10m
SOAK_BOTS ?= 200
SOAK_WORLD ?= town
FUZZTIME ?= 5m

soak:
	go test ./server -count 1 -timeout 0 -v -run '^TestSoak$$' -soak.for $(SOAK_FOR) -soak.bots $(SOAK_BOTS) -soak.world '$(SOAK_WORLD)'

fuzz:
	scripts/fuzz $(FUZZTIME) '$(FUZZ)'

bench: bin/detour
	@test -n "$(QUICK)" || $(MAKE) --no-print-directory throng
	CGO_ENABLED=0 go build -o bin/ ./bench
	bin/bench $(if $(QUICK),-quick) -only '$(ONLY)' -data "$${THRONG_TESTDATA:-../shared/data}"

DETOUR = $(CXX) -std=c++17 -Wall -Wextra -isystem /usr/include/recastnavigation bench/detour/driver.cpp

bin/detour: $(wildcard bench/detour/*)
	@scripts/packages bench
	@mkdir -p bin
	$(DETOUR) -O2 -pthread -lRecast -lDetour -lDetourCrowd -o $@

lint:
	@scripts/packages lint
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go mod tidy -diff
	go vet ./...
	go run $(STATICCHECK) ./...
	$(DETOUR) -Werror -fsyntax-only
	shellcheck scripts/* .ci/run
	@$(MAKE) --no-print-directory node_modules
	npm run --silent lint

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
