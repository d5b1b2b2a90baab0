//! The line from the game to the mixer, which runs wherever the sound device calls it.

use std::sync::mpsc::{self, Receiver, SyncSender};

use blinkstep::sound::{Bank, Cue, Mixer};

use crate::platform::Speaker;

const SAMPLE_RATE: u32 = 48_000;

/// With no device nobody takes the cues, and those past this many are dropped.
const BACKLOG: usize = 512;

enum Message {
    Cue(Cue),
    Bank(Box<Bank>),
}

pub struct Audio {
    sender: SyncSender<Message>,
    receiver: Option<Receiver<Message>>,
}

impl Default for Audio {
    fn default() -> Self {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        Self { sender, receiver: Some(receiver) }
    }
}

impl Audio {
    pub fn cue(&self, cue: impl Into<Cue>) {
        _ = self.sender.try_send(Message::Cue(cue.into()));
    }

    pub(super) fn set_bank(&self, bank: Bank) {
        _ = self.sender.try_send(Message::Bank(bank.into()));
    }

    /// Sound plays for as long as the result is kept.
    pub(super) fn start(&mut self, bank: Bank) -> Option<Speaker> {
        let receiver = self.receiver.take()?;
        let mut mixer = Mixer::new(bank, SAMPLE_RATE);
        let mut late = true;
        Some(Speaker::start(SAMPLE_RATE, move |samples| {
            for message in receiver.try_iter() {
                match message {
                    // A browser may not start the sound until long after these were due.
                    Message::Cue(Cue::Play { .. } | Cue::Hold { .. }) if late => {}
                    Message::Cue(cue) => mixer.cue(cue),
                    Message::Bank(bank) => mixer.set_bank(*bank),
                }
            }
            late = false;
            mixer.fill(samples);
        }))
    }

    /// The cues since the last call.
    #[cfg(test)]
    pub fn heard(&self) -> Vec<Cue> {
        let messages = self.receiver.iter().flat_map(Receiver::try_iter);
        messages
            .filter_map(|message| if let Message::Cue(cue) = message { Some(cue) } else { None })
            .collect()
    }
}
