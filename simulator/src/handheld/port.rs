//! Finding a handheld's serial port, and asking it things.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use lob_core::usb::{
    CONFIRM_SECONDS, Decoder, Message, Refusal, Reply, Request, USB_IDS, USB_SERIAL_PREFIX,
};
use serialport::{SerialPort, SerialPortInfo, SerialPortType};

/// How long to wait for a reply. The slowest takes four erases of the flash.
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait before sending a request again. Some systems reset the port's packet count as
/// they open it, which the handheld's USB stack does not follow, and then one packet each way is lost.
const REPEAT_AFTER: Duration = Duration::from_secs(2);
/// A serial port must be given a speed, though USB ignores it.
const BAUD_RATE: u32 = 115_200;

#[derive(Args)]
pub struct PortOption {
    /// The handheld's serial port, such as /dev/ttyACM0 or COM3 [default: look for it]
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
}

impl PortOption {
    pub fn open(&self) -> Result<Port> {
        let name = match &self.port {
            Some(name) => name.clone(),
            None => choose(
                serialport::available_ports()
                    .context("cannot list the serial ports. Name one with --port")?,
            )?,
        };
        let opened = serialport::new(&name, BAUD_RATE).timeout(Duration::from_secs(1)).open();
        let serial = opened.map_err(|error| {
            let advice = match error.kind {
                serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                    "On Linux, join the group that owns it, which is usually dialout or uucp"
                }
                _ => "Check the name, and that no other program has it open",
            };
            anyhow!("cannot open the port {name}: {error}. {advice}")
        })?;
        let tag = RandomState::new().hash_one(0) as u32;
        Ok(Port { name, serial: BufReader::new(serial), decoder: Decoder::default(), tag })
    }
}

/// Picks the one port that is a handheld.
fn choose(ports: Vec<SerialPortInfo>) -> Result<String> {
    let is_lob = |port: &SerialPortInfo| match &port.port_type {
        // macOS lists each port twice, and the other name does not wait for a carrier.
        SerialPortType::UsbPort(usb) if !port.port_name.starts_with("/dev/tty.") => {
            let serial_number = usb.serial_number.as_deref().unwrap_or_default();
            (usb.vid, usb.pid) == USB_IDS && serial_number.starts_with(USB_SERIAL_PREFIX)
        }
        _ => false,
    };
    let names: Vec<String> = ports.into_iter().filter(is_lob).map(|port| port.port_name).collect();
    match &names[..] {
        [name] => Ok(name.clone()),
        [] => bail!(
            "found no handheld. Plug it in with a cable that carries data, and switch it on. It must be \
             running Lob, and not be in drive mode. Try it without a USB hub, or name its port with --port"
        ),
        _ => bail!("there are handhelds at {}. Name one with --port", names.join(" and ")),
    }
}

pub struct Port {
    name: String,
    serial: BufReader<Box<dyn SerialPort>>,
    decoder: Decoder,
    /// The last request's tag, which its replies repeat.
    tag: u32,
}

impl Port {
    /// Sends a request, and returns its reply. A refusal is an error.
    pub fn ask(&mut self, body: Request) -> Result<Reply> {
        self.tag = self.tag.wrapping_add(1);
        let deadline = Instant::now() + REPLY_TIMEOUT;
        let patience = if body.is_safe_to_repeat() { REPEAT_AFTER } else { REPLY_TIMEOUT };
        let frame = Message { tag: self.tag, body }.frame();
        while Instant::now() < deadline {
            self.serial.get_mut().write_all(&frame).map_err(|error| self.lost(&error))?;
            if let Some(reply) = self.next_reply(patience)? {
                return Ok(reply);
            }
        }
        Err(self.no_answer())
    }

    /// Waits for the next reply to the last request.
    pub fn wait(&mut self, timeout: Duration) -> Result<Reply> {
        self.next_reply(timeout)?.ok_or_else(|| self.no_answer())
    }

    fn next_reply(&mut self, timeout: Duration) -> Result<Option<Reply>> {
        let deadline = Instant::now() + timeout;
        while Instant::now() < deadline {
            let mut byte = [0];
            match self.serial.read_exact(&mut byte) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                Err(error) => return Err(self.lost(&error)),
            }
            match self.decoder.push(byte[0]) {
                Some(Message { tag, .. }) if tag != self.tag => {}
                Some(Message { body: Reply::Refused(refusal), .. }) => {
                    return Err(Refused(refusal).into());
                }
                Some(Message { body, .. }) => return Ok(Some(body)),
                None => {}
            }
        }
        Ok(None)
    }

    fn no_answer(&self) -> anyhow::Error {
        anyhow!(
            "nothing answers at {}. Check that it is a handheld with this version of Lob",
            self.name
        )
    }

    fn lost(&self, error: &io::Error) -> anyhow::Error {
        anyhow!("lost the handheld at {}: {error}", self.name)
    }
}

/// The error for a reply that does not fit its request.
pub fn unexpected() -> anyhow::Error {
    anyhow!("the handheld's answer makes no sense. Check that it has this version of Lob")
}

#[derive(Debug)]
pub struct Refused(Refusal);

impl std::error::Error for Refused {}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.0 {
            Refusal::FlashFailed => return f.write_str("the handheld's flash has failed"),
            Refusal::TimedOut => {
                &format!("nobody pressed A on the handheld within {CONFIRM_SECONDS} seconds")
            }
            Refusal::Declined => "B was pressed on the handheld",
            Refusal::OwnSaveIsNewer => {
                "the handheld's save is from a newer Lob than its firmware: update that"
            }
            Refusal::Unreadable => {
                "the handheld's firmware is too old to read this save: update it"
            }
            Refusal::TooLarge => "this save is too large for the handheld",
            Refusal::Garbled => "the save did not reach the handheld whole: try again",
            Refusal::Busy => "the handheld is still asking about an earlier restore: press B on it",
        };
        write!(f, "{cause}. Its save is as it was")
    }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    fn port(name: &str, serial_number: &str) -> SerialPortInfo {
        let usb = UsbPortInfo {
            vid: 0x2E8A,
            pid: 0x000A,
            serial_number: Some(serial_number.into()),
            manufacturer: None,
            product: None,
        };
        SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
    }

    #[test]
    fn it_picks_the_one_handheld_and_otherwise_says_what_to_do() {
        let among =
            |ports: &[SerialPortInfo]| choose(ports.to_vec()).map_err(|error| error.to_string());
        let other_pico = port("COM3", "E6605838");
        assert_eq!(among(&[other_pico.clone(), port("COM4", "LOB")]).unwrap(), "COM4");
        let on_a_mac = [port("/dev/tty.usbmodemLOB1", "LOB"), port("/dev/cu.usbmodemLOB1", "LOB")];
        assert_eq!(among(&on_a_mac).unwrap(), "/dev/cu.usbmodemLOB1");
        assert!(among(&[other_pico]).unwrap_err().contains("without a USB hub"));
        let several = among(&[port("COM4", "LOB"), port("COM5", "LOBE6605838")]).unwrap_err();
        assert!(several.contains("COM4 and COM5") && several.contains("--port"));
    }
}
