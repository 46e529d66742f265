"""Drives Crosslane's AXI4-Stream switch with cocotb. Copy this file, and make it yours.

With Icarus Verilog on PATH, and the Verilog beside this file:

    pip install 'cocotb>=2' cocotbext-axi
    python test_system.py

WAVES=1 records a waveform in sim_build, and COCOTB_TEST_FILTER=NAME runs one test.
"""

import itertools
import logging
import math
import random
import sys
from collections import defaultdict, deque
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb.utils import get_sim_steps
from cocotb_tools.runner import get_results, get_runner
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

TOP = "crosslane_system"
PORTS = 8
LANES = 1
MAX_FRAME = 2048

PERIOD_NS = 8
# A frame's packet has this many more bytes, and takes a port for at least this many cycles.
OVERHEAD, SPACING = 24, 8

test = cocotb.test(timeout_time=10, timeout_unit="ms")


class Bench:
    """A source and a sink on every port, and the frames that are on their way."""

    def __init__(self, dut):
        self.dut = dut
        self.word_bytes = len(dut.s00_axis_tkeep)
        self.sources = self.attach(AxiStreamSource, "s")
        self.sinks = self.attach(AxiStreamSink, "m")
        # Frames keep their order if they have the same two ports and the same lane.
        self.due = [defaultdict(deque) for _ in range(PORTS)]

    def attach(self, client, side):
        prefixes = [f"{side}{port:02}_axis" for port in range(PORTS)]
        for prefix in prefixes:
            logging.getLogger(f"cocotb.{TOP}.{prefix}").setLevel(logging.WARNING)
        buses = [AxiStreamBus.from_prefix(self.dut, prefix) for prefix in prefixes]
        return [client(bus, self.dut.clock) for bus in buses]

    @classmethod
    async def start(cls, dut, reset_cycles=2):
        """Starts the clock and a reset. Frames may be sent at once: they wait for tready."""
        dut.reset.value = 1
        Clock(dut.clock, PERIOD_NS, "ns").start(start_high=False)
        cocotb.start_soon(cls.release_reset(dut, reset_cycles))
        return cls(dut)

    @staticmethod
    async def release_reset(dut, cycles):
        await ClockCycles(dut.clock, cycles)
        dut.reset.value = 0

    def send(self, source, dest, length, sl=0, keep=None, arrives=True):
        """Queues a frame of random bytes. `keep` has a 0 for each null byte."""
        data = random.randbytes(length)
        self.sources[source].send_nowait(AxiStreamFrame(data, tkeep=keep, tdest=dest, tuser=sl))
        if arrives:
            kept = bytes(itertools.compress(data, keep or itertools.repeat(1)))
            self.due[dest][source, sl % LANES].append((kept, sl))

    async def receive(self, ports=range(PORTS)):
        """Checks every frame that is due at these ports. Returns the cycles in which they ended."""
        ends = []
        for port in ports:
            while any(self.due[port].values()):
                frame = await self.sinks[port].recv(compact=False)
                source, sl = frame.tid[0], frame.tuser[0]
                data = bytes(itertools.compress(frame.tdata, frame.tkeep))
                assert (data, sl) == self.due[port][source, sl % LANES].popleft()
                assert frame.tdest[0] == port
                ends.append(frame.sim_time_end // get_sim_steps(PERIOD_NS, "ns"))
        return ends

    async def finish(self):
        """Checks that every frame arrives, and nothing else."""
        await self.receive()
        await ClockCycles(self.dut.clock, 100)
        assert all(sink.empty() and sink.idle() for sink in self.sinks)
        assert int(self.dut.dropped_corrupt.value) == 0

    def count(self, pin, port):
        """One port's part of a `dropped_` pin."""
        bits = len(pin) // PORTS
        return int(pin.value) >> port * bits & (1 << bits) - 1


def short_length():
    return random.randint(1, min(150, MAX_FRAME))


def pauses(share):
    return (random.random() < share for _ in itertools.count())


@test
async def nothing_moves_before_the_first_reset(dut):
    dut.reset.value = 0
    Clock(dut.clock, PERIOD_NS, "ns").start(start_high=False)
    await ClockCycles(dut.clock, 3)
    assert (dut.s00_axis_tready.value, dut.m00_axis_tvalid.value) == (0, 0)


@test
async def every_port_reaches_every_port(dut):
    bench = await Bench.start(dut)
    for source, dest in itertools.product(range(PORTS), repeat=2):
        bench.send(source, dest, short_length())
    await bench.finish()


@test
async def frames_keep_their_lengths(dut):
    bench = await Bench.start(dut)
    lengths = [*range(1, bench.word_bytes + 6), MAX_FRAME - 1, MAX_FRAME]
    for length in lengths:
        if 0 < length <= MAX_FRAME:
            bench.send(0, 1, length)
    await bench.finish()


@test
async def gaps_and_stalls_lose_nothing(dut):
    bench = await Bench.start(dut)
    for source, sink in zip(bench.sources, bench.sinks):
        source.set_pause_generator(pauses(0.3))
        sink.set_pause_generator(pauses(0.5))
    for source, _ in itertools.product(range(PORTS), range(12)):
        bench.send(source, random.randrange(PORTS), short_length(), sl=random.randrange(16))
    await bench.finish()


@test
async def null_bytes_go_and_empty_frames_stay(dut):
    bench = await Bench.start(dut)
    for share in [0, 0.1, 0.5, 0.9, 0, 0.5]:
        keep = [int(random.random() < share) for _ in range(short_length())]
        bench.send(1, 0, len(keep), keep=keep)
    await bench.finish()


@test
async def impossible_frames_are_refused_and_counted(dut):
    bench = await Bench.start(dut)
    beyond = range(PORTS, 2 ** len(dut.s00_axis_tdest))[:1]
    bench.send(1, 0, MAX_FRAME + 1, arrives=False)
    for dest in beyond:
        bench.send(1, dest, short_length(), arrives=False)
    bench.send(1, 0, short_length())
    await bench.finish()
    assert bench.count(dut.dropped_oversized, 1) == 1
    assert bench.count(dut.dropped_unroutable, 1) == len(beyond)


@test
async def a_stalled_port_holds_up_only_its_senders(dut):
    bench = await Bench.start(dut)
    bench.sinks[0].pause = True
    bench.send(0, 1, short_length())
    await bench.receive()
    # Port 0 sends to itself until every buffer on the way is full.
    waited = 0
    while waited < 100:
        if bench.sources[0].empty():
            bench.send(0, 0, MAX_FRAME)
        await ClockCycles(dut.clock, 1)
        waited = 0 if dut.s00_axis_tready.value else waited + 1
    for source in range(1, PORTS):
        bench.send(source, 1, short_length())
    await bench.receive(ports=[1])
    assert bench.sinks[0].empty()
    bench.sinks[0].pause = False
    await bench.finish()


@test
async def frames_offered_during_reset_wait(dut):
    bench = await Bench.start(dut, reset_cycles=50)
    bench.send(0, 1, short_length())
    await ClockCycles(dut.clock, 40)
    assert (dut.reset.value, dut.s00_axis_tvalid.value, dut.s00_axis_tready.value) == (1, 1, 0)
    await bench.finish()


@test
async def frames_back_to_back_show_the_rate(dut):
    """It is line rate, unless the buffers are small or the arbiter's rounds are long."""
    bench = await Bench.start(dut)
    frames, length = 12, min(200, MAX_FRAME)
    for _ in range(frames):
        bench.send(0, 1, length)
    ends = await bench.receive()
    words = max(SPACING, math.ceil((length + OVERHEAD) / bench.word_bytes))
    share = words * (frames - 1) / (ends[-1] - ends[0])
    cocotb.log.info("frames of %d bytes pass at %.3f of line rate", length, share)


def main():
    """Builds the Verilog and runs the tests. Exits with 1 if any fails."""
    here = Path(__file__).resolve()
    runner = get_runner("icarus")
    runner.build(
        sources=[here.with_name(f"{TOP}.v")],
        hdl_toplevel=TOP,
        build_dir=here.with_name("sim_build"),
        timescale=("1ns", "1ps"),
        always=True,
    )
    tests, failures = get_results(runner.test(test_module=here.stem, hdl_toplevel=TOP, seed=1))
    sys.exit(failures > 0 or tests == 0)


if __name__ == "__main__":
    main()
