//! A cycle-accurate, lossless InfiniBand-style switch: Verilog generator, co-simulator and simulator.
