# The tools on your PATH come first; `make tools` puts the missing ones here.
export PATH := $(PATH):$(CURDIR)/.tools/bin

CROSSLANE := cargo run --quiet --release --locked --package crosslane --
MEASURE := cargo bench --locked --package crosslane --bench figures --

.PHONY: demo test test-slurm test-fabrics tools bench datasheet rtl

## Exports the default switch, checks it against the model and compares arbiters, all into out/.
demo:
	cargo build --release --locked --package crosslane
	$(CROSSLANE) gen -o out/rtl
	$(CROSSLANE) cosim --against native --cycles 20000 --warmup 0
	$(CROSSLANE) compare examples/arbiters.toml -o out/arbiters

test: tools
	cargo test --locked --workspace

## Tests `compare --slurm` against a one-node Slurm on loopback, which it installs, starts and stops.
test-slurm: tools
	cli/tests/with-slurm cargo test --locked --package crosslane --test cli slurm:: -- --ignored

## Compares `check` with the expected.tsv in a folder of dumps, FABRICS=path.
test-fabrics:
	FABRICS=$(abspath $(FABRICS)) cargo test --locked --workspace --test cli check:: -- --ignored

tools:
	@.ci/install-tools

## Measures the figures of docs/figures.md. ONLY=quick, arbiters, fabrics or fpga picks some.
## BOOKSIM, CNSIM and CAMINOS name the peers' binaries, and DUMP a folder with a cluster's files.
bench: tools
	$(foreach path,BOOKSIM CNSIM CAMINOS DUMP,$(path)=$(abspath $($(path)))) $(MEASURE) $(ONLY)

## Prints area and clock on ECP5 over ports, lanes and width, as Markdown.
datasheet: tools
	@$(MEASURE) datasheet

## Refreshes the committed exports.
rtl:
	$(CROSSLANE) gen --preset small -o rtl/small --force
	$(CROSSLANE) gen --preset default -o rtl/default --force
