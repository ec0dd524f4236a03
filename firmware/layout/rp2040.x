/* The RP2040. The image keeps to the first megabyte of flash, which every board has. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 1024K - 0x100
}

INCLUDE common.x
