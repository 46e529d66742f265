//! Calls into a Verilated design. All of the project's unsafe code is here.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::Path;

use crosslane_spec::pins::{Pin, ones};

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

    /// A model with these `pins` and `ports`, whose state is random, from `seed`.
    pub(super) fn power_up(self, seed: u64, pins: Vec<Pin>, ports: usize) -> Model {
        // Verilator takes a seed of 0 to mean the time of day.
        let seed = (seed % c_int::MAX as u64) as c_int + 1;
        // SAFETY: it takes any seed.
        Model { library: self, handle: unsafe { (self.new)(seed) }, pins, ports }
    }
}

pub(super) struct Model {
    library: Library,
    handle: *mut c_void,
    pins: Vec<Pin>,
    ports: usize,
}

// SAFETY: nothing else has the handle, and the shim binds it to the calling thread in each call.
unsafe impl Send for Model {}

impl Model {
    pub fn storage(&self, pin: &str) -> Result<Storage, String> {
        let known = self.pins.iter().find(|known| known.name == pin).expect("a pin of the design");
        self.find(pin, known.bits * if known.per_port { self.ports } else { 1 })
    }

    /// Where it keeps the module's port of this name and width.
    pub fn find(&self, pin: &str, bits: usize) -> Result<Storage, String> {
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

    pub fn set_clock(&mut self, high: bool) -> Result<(), String> {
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

/// Where a model keeps a pin. It is used only in a struct that owns that model.
pub(super) struct Storage {
    start: *mut u8,
    bytes: usize,
}

// SAFETY: it moves only together with its model.
unsafe impl Send for Storage {}

impl Storage {
    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the shim gave this span, no other pin overlaps it, and the model is not running.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.bytes) }
    }

    pub fn set(&mut self, value: impl Into<u64>) {
        self.bytes().iter_mut().zip(value.into().to_le_bytes()).for_each(|(old, new)| *old = new);
    }

    pub fn get(&mut self) -> u64 {
        self.bytes().iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte))
    }

    /// Makes these bits high, and the others low.
    pub fn set_ones(&mut self, bits: impl IntoIterator<Item = usize>) {
        let bytes = self.bytes();
        bytes.fill(0);
        bits.into_iter().for_each(|at| bytes[at / 8] |= 1 << (at % 8));
    }

    /// The bits that are high.
    pub fn ones(&mut self) -> impl Iterator<Item = usize> {
        let bytes = self.bytes().iter().enumerate();
        bytes.flat_map(|(at, &byte)| ones(byte.into()).map(move |bit| 8 * at + bit))
    }
}
