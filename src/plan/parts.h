#ifndef PLAN_PARTS_H
#define PLAN_PARTS_H

/* The parts of the seccomp filter. Those that refuse come before those that ask. */
enum part {
	PART_BASE,
	PART_KEEPER,
	PART_NO_LISTENER,
	PART_NO_SOCKETCALL,
	PART_LOCAL_NETWORK,
	PART_NO_NETWORK,
	PART_PLAIN_TCP,
	PART_NO_ATTRIBUTES,
	PART_NO_OWNERS,
	PART_TRUNCATION,
	PART_DATAGRAMS,
	PART_METADATA,
	PART_CONNECT,
	PART_UNIX_SOCKET,
	PART_BIND,
	PART_SIGNALS,
	PART_LIMITS,
	PART_WRITES,
	PART_COUNT,
};

#define PART(name) (1U << PART_##name)

/* The parts that judge a socket call by its arguments, which 32-bit x86 can pass in memory. */
#define SOCKET_PARTS                                                                  \
	(PART(LOCAL_NETWORK) | PART(NO_NETWORK) | PART(PLAIN_TCP) | PART(DATAGRAMS) | \
	 PART(CONNECT) | PART(UNIX_SOCKET))

#endif
