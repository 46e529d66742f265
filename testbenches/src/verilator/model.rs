//! Calls into a Verilated switch. All of the project's unsafe code is here.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::Path;

use crosslane_spec::SwitchConfig;
use crosslane_spec::pins::{Inputs, Links, Outputs, Pin};

use crate::device::Hardware;

// Verilator keeps a pin in the machine's own integers, lowest first.
const _: () = assert!(cfg!(target_endian = "little"));

/// The functions of `shim.cpp`.
#[derive(Clone, Copy)]
pub struct Library {
    new: unsafe extern "C" fn(c_int) -> *mut c_void,
    delete: unsafe extern "C" fn(*mut c_void),
    pin: unsafe extern "C" fn(*mut c_void, *const c_char, *mut usize) -> *mut u8,
    clock: unsafe extern "C" fn(*mut c_void, bool) -> *const c_char,
}

impl Library {
    /// Loads a build of `shim.cpp` for good: a thread that hangs inside it may outlive its run.
    pub(super) fn load(path: &Path) -> Result<Self, libloading::Error> {
        // SAFETY: the file's name is a hash of the shim, whose functions have these types.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path)?));
            Ok(Self {
                new: *library.get(b"crosslane_new")?,
                delete: *library.get(b"crosslane_delete")?,
                pin: *library.get(b"crosslane_pin")?,
                clock: *library.get(b"crosslane_clock")?,
            })
        }
    }

    /// A switch whose state is random, from `seed`.
    pub fn power_up(self, config: &SwitchConfig, seed: u64) -> Result<Verilated, String> {
        // Verilator takes a seed of 0 to mean the time of day.
        let seed = (seed % c_int::MAX as u64) as c_int + 1;
        // SAFETY: it takes any seed.
        let model = Model { library: self, handle: unsafe { (self.new)(seed) } };
        let pins = Pin::all(config);
        let find = |name: &str| {
            let pin = pins.iter().find(|pin| pin.name == name).expect("a pin of the switch");
            model.storage(name, pin.total_bits(config))
        };
        let links = |side: &str| {
            let find = |pin| find(&format!("{side}_{pin}"));
            let flags = [find("valid")?, find("last")?, find("bad")?];
            Ok::<_, String>(LinkStorage { flags, data: find("data")?, control: find("control")? })
        };
        Ok(Verilated {
            reset: find("reset")?,
            ready: find("ready")?,
            rx: links("rx")?,
            tx: links("tx")?,
            valid: find("mgmt_valid")?,
            write: find("mgmt_write")?,
            address: find("mgmt_address")?,
            write_data: find("mgmt_write_data")?,
            read_valid: find("mgmt_read_valid")?,
            read_data: find("mgmt_read_data")?,
            model,
        })
    }
}

struct Model {
    library: Library,
    handle: *mut c_void,
}

impl Model {
    fn storage(&self, pin: &str, bits: usize) -> Result<Storage, String> {
        let (name, mut bytes) = (CString::new(pin).expect("a plain name"), 0);
        // SAFETY: the handle is live, and the other pointers are to locals.
        let start = unsafe { (self.library.pin)(self.handle, name.as_ptr(), &mut bytes) };
        let expected =
            if bits <= 64 { bits.div_ceil(8).next_power_of_two() } else { bits.div_ceil(32) * 4 };
        if bytes == expected {
            Ok(Storage { start, bytes })
        } else {
            Err(format!("{pin} is not {bits} bits wide"))
        }
    }

    fn set_clock(&mut self, high: bool) -> Result<(), String> {
        // SAFETY: the handle is live, and a reason lasts as long as the model.
        unsafe {
            let reason = (self.library.clock)(self.handle, high);
            if reason.is_null() {
                Ok(())
            } else {
                Err(CStr::from_ptr(reason).to_string_lossy().into())
            }
        }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the handle came from `new`, and this is its last use.
        unsafe { (self.library.delete)(self.handle) }
    }
}

/// Where a model keeps a pin. It is used only beside that model, in `Verilated`.
struct Storage {
    start: *mut u8,
    bytes: usize,
}

impl Storage {
    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the shim gave this span, no other pin overlaps it, and the model is not running.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.bytes) }
    }

    fn set(&mut self, value: impl Into<u64>) {
        self.bytes().iter_mut().zip(value.into().to_le_bytes()).for_each(|(old, new)| *old = new);
    }

    fn get(&mut self) -> u64 {
        self.bytes().iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte))
    }
}

struct LinkStorage {
    /// Valid, last and bad.
    flags: [Storage; 3],
    data: Storage,
    control: Storage,
}

impl LinkStorage {
    fn set(&mut self, links: &Links) {
        for (storage, mask) in self.flags.iter_mut().zip([links.valid, links.last, links.bad]) {
            storage.set(mask);
        }
        self.data.bytes().copy_from_slice(&links.data);
        self.control.bytes().copy_from_slice(&links.control);
    }

    fn get(&mut self, links: &mut Links) {
        [links.valid, links.last, links.bad] = self.flags.each_mut().map(Storage::get);
        links.data.copy_from_slice(self.data.bytes());
        links.control.copy_from_slice(self.control.bytes());
    }
}

/// A Verilated switch.
pub struct Verilated {
    model: Model,
    reset: Storage,
    ready: Storage,
    rx: LinkStorage,
    tx: LinkStorage,
    valid: Storage,
    write: Storage,
    address: Storage,
    write_data: Storage,
    read_valid: Storage,
    read_data: Storage,
}

impl Hardware for Verilated {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        self.reset.set(inputs.reset);
        self.rx.set(&inputs.rx);
        self.valid.set(inputs.request.is_some());
        if let Some(request) = inputs.request {
            self.write.set(request.write.is_some());
            self.address.set(request.address);
            self.write_data.set(request.write.unwrap_or(0));
        }
        self.model.set_clock(false)?;

        outputs.ready = self.ready.get() != 0;
        self.tx.get(&mut outputs.tx);
        outputs.answer = (self.read_valid.get() != 0).then(|| self.read_data.get() as u32);
        self.model.set_clock(true)
    }
}
