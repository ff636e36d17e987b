"""Becomes a command, inside a new network namespace: `unshare --net python THIS FD COMMAND...`.

First it raises loopback and sends a TCP socket out through the Unix socket FD. A socket stays in
the namespace that made it, so its holder alone can reach the command's ports from outside.
"""

import fcntl
import os
import socket
import struct
import sys

SIOCSIFFLAGS, IFF_UP = 0x8914, 0x1


def main(channel: str, *command: str) -> None:
    with socket.socket(fileno=int(channel)) as outside, socket.socket() as inside:
        # SIOCGIFFLAGS: a new namespace has nothing up, and any that is in use has.
        for _, name in socket.if_nameindex():
            reply = fcntl.ioctl(inside, 0x8913, struct.pack("16sH22x", name.encode(), 0))
            if struct.unpack_from("H", reply, 16)[0] & IFF_UP:
                sys.exit(f"{name} is up, so this is not a new network namespace")
        fcntl.ioctl(inside, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
        socket.send_fds(outside, [b"."], [inside.fileno()])
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
