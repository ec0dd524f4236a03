//! The SPI bus to the panel, with its DC and CS pins. embassy's driver only sends bytes.

use embassy_rp::gpio::{Level, Output};
use embassy_rp::pac::{self, dma::vals::TreqSel};
use lob_board::{Display, Pin};

use crate::pins::{self, Function};

pub struct Bus {
    registers: pac::spi::Spi,
    /// The DMA request that paces words into [`Self::data_register`].
    pub request: TreqSel,
    clock: Pin,
    chip_select: Option<Output<'static>>,
    data_command: Output<'static>,
}

impl Bus {
    /// Sets the bus up for bytes, in mode 3. Mode 0 idles for two clocks a word, which would fill the frame.
    pub fn new(display: &Display) -> Self {
        let (registers, request) =
            [(pac::SPI0, TreqSel::SPI0_TX), (pac::SPI1, TreqSel::SPI1_TX)][display.sck.spi()];
        let mut bus = Self {
            registers,
            request,
            clock: display.sck,
            chip_select: display.cs.map(|pin| pins::output(pin, Level::High)),
            data_command: pins::output(display.dc, Level::Low),
        };
        pins::hold(display.mosi, Level::Low);
        raise_clock(display.sck);
        pins::set_function(display.mosi, Function::Spi);
        // Half of the system's clock is the panel's top speed.
        let divider = if display.is_half_speed { 4 } else { 2 };
        registers.cpsr().write(|register| register.set_cpsdvsr(divider));
        registers.dmacr().write(|register| register.set_txdmae(true));
        bus.set_word_bits(8);
        bus
    }

    /// Changes the size of a word. Meanwhile the clock's pin is held high by hand, since the SPI
    /// block may let it fall until its next word, and a panel with no chip select would hear that.
    pub fn set_word_bits(&mut self, bits: u8) {
        self.deselect();
        pins::set_function(self.clock, Function::Software);
        self.registers.cr1().write(|control| control.set_sse(false));
        self.registers.cr0().write(|control| {
            control.set_dss(bits - 1);
            control.set_spo(true);
            control.set_sph(true);
        });
        self.registers.cr1().write(|control| control.set_sse(true));
        self.write(0);
        self.drain();
        pins::set_function(self.clock, Function::Spi);
    }

    pub fn data_register(&self) -> *mut u16 {
        self.registers.dr().as_ptr().cast()
    }

    /// Sends a command and its parameters. Leaves the panel selected, and expecting data.
    #[inline(never)]
    pub fn command(&mut self, command: u8, parameters: &[u8]) {
        self.deselect();
        self.data_command.set_low();
        self.chip_select.iter_mut().for_each(Output::set_low);
        self.write(command);
        self.drain();
        self.data_command.set_high();
        parameters.iter().for_each(|&parameter| self.write(parameter));
    }

    pub fn write(&mut self, word: u8) {
        while !self.registers.sr().read().tnf() {}
        self.registers.dr().write(|register| register.set_data(word.into()));
    }

    fn deselect(&mut self) {
        self.drain();
        self.chip_select.iter_mut().for_each(Output::set_high);
        // The panel needs 40 ns to notice.
        cortex_m::asm::delay(8);
    }

    /// Waits for the bus to empty. A finished DMA transfer leaves up to eight words queued, and no
    /// pin may move until they are out.
    fn drain(&mut self) {
        while self.registers.sr().read().bsy() {}
    }
}

/// Takes the clock from low, where a reset leaves it, to high, where mode 3 rests. A panel with no
/// chip select takes that as a bit, so seven more make it a whole command that does nothing.
fn raise_clock(pin: Pin) {
    let mut clock = pins::output(pin, Level::Low);
    for _ in 0..8 {
        for level in [Level::Low, Level::High] {
            clock.set_level(level);
            cortex_m::asm::delay(8);
        }
    }
    // Dropping it would let the pin go.
    core::mem::forget(clock);
}
