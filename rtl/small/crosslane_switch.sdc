# crosslane_switch at 50 MHz. It has one clock, and no false or multicycle paths.
create_clock -name clock -period 20.000 [get_ports clock]
