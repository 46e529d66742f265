//! Panics as errors, since a user's arbiter may panic.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use anyhow::{Result, anyhow};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    /// Only the hook learns where a panic happened.
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Does `work`. Its panic is returned, and not printed; other threads' are printed as usual.
pub fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if CATCHING.get() { MESSAGE.set(Some(describe(panic))) } else { print(panic) }
        }));
    });
    CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(false);
    outcome.unwrap_or_else(|_| Err(anyhow!(MESSAGE.take().unwrap_or_else(|| "panicked".into()))))
}

fn describe(panic: &PanicHookInfo) -> String {
    let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
    format!("panicked{place}: {}", panic.payload_as_str().unwrap_or("no message"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_with_its_place_and_the_thread_goes_on() {
        let port = 9;
        let message = caught::<()>(|| panic!("no port {port}")).unwrap_err().to_string();
        assert!(message.starts_with(concat!("panicked at ", file!())), "{message}");
        assert!(message.ends_with(": no port 9"), "{message}");
        assert_eq!(caught(|| Ok(port)).unwrap(), 9);
    }
}
