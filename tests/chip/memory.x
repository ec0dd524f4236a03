/* The RP2040's memory. Only the stopwatch starts this image, so it has no bootloader. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 2048K
    RAM   : ORIGIN = 0x20000000, LENGTH = 264K
}
