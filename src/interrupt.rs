//! Ending early: Ctrl-C, SIGTERM and a closed terminal all mean the same.
//!
//! A command that has something to keep calls [`defer`], and winds up by itself once
//! [`has_come`]. Any other ends at once, after its unfinished files have been removed.

use std::sync::atomic::{AtomicBool, Ordering};

use reasm_base::files::abandon_writes;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use tokio::sync::Notify;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);
static WAITERS: Notify = Notify::const_new();

/// Starts the thread that takes the signals. The program calls it once.
pub fn watch() -> std::io::Result<()> {
    let hang_up = (!runs_under_nohup()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            HAS_COME.store(true, Ordering::SeqCst);
            WAITERS.notify_waiters();
            if !IS_DEFERRED.load(Ordering::SeqCst) {
                abandon_writes(|| _ = signal_hook::low_level::emulate_default_handler(signal));
            }
        }
    });
    Ok(())
}

/// `nohup` starts a program with SIGHUP ignored, which a handler would undo.
fn runs_under_nohup() -> bool {
    // SAFETY: with no new action, `sigaction` only fills in `present`, for which zeros are valid.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on a signal does not end the program.
pub fn defer() {
    IS_DEFERRED.store(true, Ordering::SeqCst);
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}

/// Waits for a signal.
pub async fn wait() {
    let notified = WAITERS.notified();
    if !has_come() {
        notified.await;
    }
}
