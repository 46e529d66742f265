/* Byte addresses on the AXI4-Lite port of crosslane_switch. Data ports count from 1.
 * Written by `crosslane gen`. */
#ifndef CROSSLANE_REGISTERS_H
#define CROSSLANE_REGISTERS_H

/* Data ports. (8-bit, read-only) */
#define CROSSLANE_PORTS 0x000000ul

/* Data lanes. (4-bit, read-only) */
#define CROSSLANE_LANES 0x000004ul

/* Entries in each lane table. (7-bit, read-only) */
#define CROSSLANE_TABLE_ENTRIES 0x000008ul

/* Multicast groups. (13-bit, read-only) */
#define CROSSLANE_GROUPS 0x00000Cul

/* Marking threshold: 0 is off, 1 loose, 15 aggressive. (4-bit, read-write) */
#define CROSSLANE_THRESHOLD 0x000100ul

/* Eligible packets left unmarked between two marks. (16-bit, read-write) */
#define CROSSLANE_MARKING_RATE 0x000104ul

/* Packets of fewer blocks are never marked. (8-bit, read-write) */
#define CROSSLANE_PACKET_SIZE 0x000108ul

/* A packet fills its buffer if it leaves fewer blocks of credit; 0 is never. (12-bit, read-write) */
#define CROSSLANE_HEADROOM 0x00010Cul

/* A backlog of more blocks triggers its output lane. (12-bit, read-write) */
#define CROSSLANE_OUTPUT_LEVEL 0x000110ul

/* The backlog in blocks up to which red marks nothing. (12-bit, read-write) */
#define CROSSLANE_RED_MIN 0x000114ul

/* The backlog in blocks above which red marks everything. (12-bit, read-write) */
#define CROSSLANE_RED_MAX 0x000118ul

/* The chance of a mark at RED_MAX, in 256ths. (8-bit, read-write) */
#define CROSSLANE_RED_CHANCE 0x00011Cul

/* The LID's output port; any value that is no port drops. (8-bit, write-only) */
#define CROSSLANE_FORWARDING(lid) (0x040000ul + (lid) * 0x4ul)

/* The outputs of LID 0xC000 + group: a bit for each, in the order of the pins. (32-bit, write-only) */
#define CROSSLANE_MULTICAST(group, half) (0x080000ul + (group) * 0x8ul + (half) * 0x4ul)

/* 1 lets the port mark even as a victim. (1-bit, read-write) */
#define CROSSLANE_VICTIM(port) (0x100000ul + (port) * 0x1000ul)

/* The 4 KiB that the high table sends before a low packet may go; 255 is no limit. (8-bit, read-write) */
#define CROSSLANE_HIGH_LIMIT(port) (0x100004ul + (port) * 0x1000ul)

/* The head-of-queue lifetime, as a power of two times 4.096 us; from 20 it is off. (5-bit, read-write) */
#define CROSSLANE_LIFETIME(port) (0x100008ul + (port) * 0x1000ul)

/* Packets that must expire in a row to stall their lane; 0 is never. (3-bit, read-write) */
#define CROSSLANE_STALL_COUNT(port) (0x10000Cul + (port) * 0x1000ul)

/* Packets that this port dropped or ended as bad; stops when full. (16-bit, write-clears) */
#define CROSSLANE_FAULTS(port, cause) (0x100100ul + (port) * 0x1000ul + (cause) * 0x4ul)

/* InfiniBand's port counters, which stop when full. (32-bit, write-clears) */
#define CROSSLANE_COUNTERS(port, counter) (0x100140ul + (port) * 0x1000ul + (counter) * 0x4ul)

/* 256 times the lane, plus its weight in blocks. Table 0 is high, and 1 low. (12-bit, write-only) */
#define CROSSLANE_LANE_TABLE(port, table, entry) (0x100200ul + (port) * 0x1000ul + (table) * 0x100ul + (entry) * 0x4ul)

/* The output lane; any value that is no data lane drops. (4-bit, write-only) */
#define CROSSLANE_SL_TO_LANE(input, output, sl) (0x400000ul + (input) * 0x4000ul + (output) * 0x40ul + (sl) * 0x4ul)

#define CROSSLANE_CAUSE_TOO_SOON 0u /* Dropped unread: it broke the spacing between packet starts. */
#define CROSSLANE_CAUSE_MALFORMED 1u /* Dropped: LVer is not 0, PktLen is out of range, or it breaks VL15's own rules. */
#define CROSSLANE_CAUSE_DEAD_LANE 2u /* Dropped: it came on a lane that the switch does not have. */
#define CROSSLANE_CAUSE_OVERRUN 3u /* Dropped: its lane had no credit for it. */
#define CROSSLANE_CAUSE_VL15_FULL 4u /* Dropped: the input still held the VL15 packet before it. */
#define CROSSLANE_CAUSE_NO_ROUTE 5u /* Dropped: the forwarding tables have no port for its DLID. */
#define CROSSLANE_CAUSE_NO_LANE 6u /* Dropped, or some copies were: the SL-to-lane table has no lane for it. */
#define CROSSLANE_CAUSE_WRONG_LENGTH 7u /* Ended as bad: it was shorter or longer than its PktLen. */
#define CROSSLANE_CAUSE_ARRIVED_BAD 8u /* Ended as bad: its sender ended it so. */
#define CROSSLANE_CAUSE_LINK_DOWN 9u /* Discarded at this output: its link was down. */
#define CROSSLANE_CAUSE_STALLED 10u /* Discarded at this output: its lane was stalled. */
#define CROSSLANE_CAUSE_EXPIRED 11u /* Discarded at this output: its lane was blocked for a lifetime. */

#define CROSSLANE_COUNTER_XMIT_DATA 0u /* The sum of PktLen over the packets sent. */
#define CROSSLANE_COUNTER_RCV_DATA 1u /* The same over the packets received. */
#define CROSSLANE_COUNTER_XMIT_PKTS 2u /* Packets sent. */
#define CROSSLANE_COUNTER_RCV_PKTS 3u /* Packets received, unless TOO_SOON or MALFORMED. */
#define CROSSLANE_COUNTER_XMIT_WAIT 4u /* Rounds in which the output was free and had data waiting, but got no match. */
#define CROSSLANE_COUNTER_RCV_ERRORS 5u /* TOO_SOON, MALFORMED, DEAD_LANE, OVERRUN and WRONG_LENGTH. */
#define CROSSLANE_COUNTER_RCV_REMOTE_PHYSICAL_ERRORS 6u /* ARRIVED_BAD. */
#define CROSSLANE_COUNTER_RCV_SWITCH_RELAY_ERRORS 7u /* NO_ROUTE and NO_LANE. */
#define CROSSLANE_COUNTER_XMIT_DISCARDS 8u /* LINK_DOWN, STALLED and EXPIRED. */
#define CROSSLANE_COUNTER_VL15_DROPPED 9u /* VL15_FULL. */
#define CROSSLANE_COUNTER_EXCESSIVE_BUFFER_OVERRUN_ERRORS 10u /* OVERRUN. */

#endif
