/* The RP2040, with the 2 MiB of flash that the smallest board has. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 0x100

    /* The stack is at the very bottom of RAM. If it overflows it runs off the edge and faults at
       once, where in the usual layout it would silently overwrite the statics. */
    STACK : ORIGIN = 0x20000000, LENGTH = 64K
    RAM   : ORIGIN = 0x20010000, LENGTH = 200K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
