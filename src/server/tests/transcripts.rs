//! The scripts in `tests/transcripts` get the answers that rcssserver 19 gave to them.
//! `record.py` there describes the two formats, and records anew.

use std::path::Path;

use reasm_base::files::Source;

use super::{Peer, Port, Stadium, peer, stadium};

/// The messages of which a transcript keeps only the name.
const NAME_ONLY: [&str; 4] = ["(see ", "(server_param ", "(player_param ", "(player_type "];

struct Session {
    stadium: Stadium,
    /// In the order of their first datagrams.
    clients: Vec<(String, Peer)>,
    transcript: Vec<String>,
}

impl Session {
    fn play(&mut self, line: &str) {
        let (name, text) = line.split_once(' ').unwrap_or((line, "1"));
        if name == "step" {
            for _ in 0..text.parse().unwrap() {
                let thinking = self.stadium.post.guests.iter().filter(|guest| guest.thinking);
                for from in thinking.map(|guest| guest.peer).collect::<Vec<_>>() {
                    self.stadium.receive(from, b"(done)\0");
                }
                self.stadium.step();
                self.open_cycle();
            }
        } else {
            let (is_first, from) = (self.clients.is_empty(), self.peer_named(name));
            self.stadium.receive(from, format!("{text}\0").as_bytes());
            if is_first {
                self.open_cycle();
            }
        }
        self.transcript.push(format!("> {line}"));
        self.collect_mail();
    }

    fn open_cycle(&mut self) {
        self.stadium.open_cycle();
        self.stadium.send_think();
    }

    fn peer_named(&mut self, name: &str) -> Peer {
        if let Some(&(_, known)) = self.clients.iter().find(|(known, _)| known == name) {
            return known;
        }
        let port = match name.split('_').next() {
            Some("trainer") => Port::Trainer,
            Some("coach") => Port::Coaches,
            _ => Port::Players,
        };
        let new = peer(port, self.clients.len() as u16 + 1);
        self.clients.push((name.to_owned(), new));
        new
    }

    fn collect_mail(&mut self) {
        for (name, peer) in &self.clients {
            for (_, datagram) in self.stadium.post.outgoing.extract_if(.., |(to, _)| to == peer) {
                let text = String::from_utf8(datagram).unwrap();
                self.transcript.push(match NAME_ONLY.iter().find(|&head| text.starts_with(head)) {
                    Some(head) => format!("{name} {head}...)"),
                    None => format!("{name} {}", text.trim_end_matches('\0').replace('\n', "\\n")),
                });
            }
        }
    }
}

/// Whether two lines are the same but for the digits that the real server leaves out.
fn agree(ours: &str, real: &str) -> bool {
    let [ours, real] = [ours, real].map(|line| line.split_inclusive([' ', ')']));
    let same_word = |(ours, real): (&str, &str)| {
        let [our_digits, real_digits] = [ours, real].map(|word| word.trim_end_matches([' ', ')']));
        match (our_digits.parse::<f64>(), real_digits.parse::<f64>()) {
            _ if ours == real => true,
            (Ok(a), Ok(b)) if ours[our_digits.len()..] == real[real_digits.len()..] => {
                (a - b).abs() <= 1e-5 * b.abs() + 1e-9
            }
            _ => false,
        }
    };
    ours.clone().count() == real.clone().count() && ours.zip(real).all(same_word)
}

fn assert_answers_as_recorded(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts");
    let read = |ending| Source::read(&folder.join(format!("{name}.{ending}"))).unwrap().text;
    let (script, recorded) = (read("script"), read("transcript.gz"));
    let lines = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let settings: Vec<_> = lines.clone().filter_map(|line| line.strip_prefix("set ")).collect();
    let mut session =
        Session { stadium: stadium(&settings), clients: Vec::new(), transcript: Vec::new() };
    lines.filter(|line| !line.starts_with("set ")).for_each(|line| session.play(line));

    let mut sent = "";
    for (number, (ours, real)) in (1..).zip(session.transcript.iter().zip(recorded.lines())) {
        assert!(agree(ours, real), "{name}:{number}, after {sent}\nours: {ours}\nreal: {real}");
        sent = if real.starts_with('>') { real } else { sent };
    }
    assert_eq!(session.transcript.len(), recorded.lines().count(), "{name}");
}

#[test]
fn trainers_monitors_players_and_coaches_are_answered_as_by_rcssserver() {
    for script in ["trainer", "unrefereed", "monitor", "players"] {
        assert_answers_as_recorded(script);
    }
}
