/* The RP2350, which has no second-stage bootloader: flash starts with the vector table. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 1024K
}

INCLUDE common.x

/* The boot ROM runs an image only if it finds embassy-rp's IMAGE_DEF block in the first 4 KiB. */
SECTIONS {
    .start_block : ALIGN(4) {
        KEEP(*(.start_block));
        . = ALIGN(8);
    } > FLASH
} INSERT AFTER .vector_table;

_stext = ADDR(.start_block) + SIZEOF(.start_block);
