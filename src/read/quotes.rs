//! Writes what a control plane said as Events, without the addresses, paths and IDs in it.

use serde_json::Value;

use super::Catalog;
use super::json::Paths;
use super::mask::OMITTED;
use crate::collections::HashSet;
use crate::model::{Message, names};
use crate::text::Text;

/// The IDs of volumes and machines have a run of this many letters and digits.
const ID_LENGTH: usize = 16;

/// A value that is given under a name with such an end is private, as is one in the query of an address.
const SECRETS: [&str; 8] =
    ["password", "passwd", "token", "secret", "key", "credential", "credentials", "authorization"];

/// `public` has the names that are written anyway.
pub(crate) fn censored(text: &str, public: &HashSet<Text>) -> String {
    let is_gap = |own: char| own.is_whitespace() || "\"'`“”(){}[]<>,;=|\\".contains(own);
    let (mut out, mut awaits_secret) = (String::new(), false);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap).trim_end_matches(['.', ':']);
        let is_ipv6 = word.contains("::") || word.matches(':').count() > 4;
        let hides = is_ipv6 || word.split(':').any(|part| !public.contains(part) && is_private(part));
        let hides = hides || (awaits_secret && !word.is_empty() && !public.contains(word));
        if !word.is_empty() {
            let name = word.to_ascii_lowercase();
            let is_named = piece.trim_end().ends_with(['=', ':']) && SECRETS.iter().any(|own| name.ends_with(own));
            awaits_secret = is_named || name == "bearer" || (hides && piece.ends_with('='));
        }
        out.extend([if hides { OMITTED } else { word }, piece.get(word.len()..).unwrap_or_default()]);
    }
    out
}

/// Of the words with a dot, only an amount and a key such as `example.com/gpu` are no host, address or file.
fn is_private(word: &str) -> bool {
    let is_id = |run: &str| run.len() >= ID_LENGTH && run.contains(|own: char| own.is_ascii_digit());
    let is_key =
        word.split_once('/').is_some_and(|(host, _)| host.ends_with(char::is_alphabetic)) && names::is_key(word);
    let is_amount = word.starts_with(|own: char| own.is_ascii_digit())
        && word.split_once('.').is_some_and(|(_, rest)| rest.starts_with(char::is_numeric) && !rest.contains('.'));
    word.starts_with('/')
        || word.contains('@')
        || (word.contains('.') && !is_key && !is_amount)
        || word.split(|own: char| !own.is_ascii_alphanumeric()).any(is_id)
}

/// An Event that is read as this message.
pub(crate) fn event_of(message: &Message, catalog: &Catalog, public: &mut HashSet<Text>) -> Option<Value> {
    let (about, said) = match message {
        Message::Scheduler(own) => {
            public.extend(own.blames.iter().flat_map(|blame| blame.key.iter().chain(&blame.value)).cloned());
            (&own.workload, &own.text)
        }
        Message::Event(own) => (&own.object, &own.message),
        Message::Routine(_) => return None,
    };
    public.extend(about.iter().map(|id| id.name.clone()));
    let (said, mut readers) = (censored(said, public), catalog.message_readers.iter());
    let reason = match message {
        Message::Scheduler(own) => readers.find(|reader| reader.target_kind == own.target_kind)?.event_sign,
        Message::Event(own) => {
            let kind = readers.flat_map(|reader| reader.events).find(|kind| kind.summary == own.summary)?;
            if kind.signs.iter().any(|sign| said.contains(sign)) { "" } else { kind.signs.first()? }
        }
        Message::Routine(_) => return None,
    };
    let mut event = Value::Null;
    for (path, word) in [("apiVersion", "v1"), ("kind", "Event"), ("reason", reason), ("message", &said)] {
        event.set(path, word);
    }
    event.set("type", matches!(message, Message::Scheduler(_)).then_some("Warning"));
    event.set("involvedObject", super::json::to_value(about));
    Some(event)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_go_and_names_stay() {
        let public = HashSet::from_iter(["ip-1.ec2.internal".into()]);
        let said = "Get \"https://u:p@db.corp:6443/x\": dial 10.0.0.1:53, [fd00::1] or db.corp. \
            vol-0a1b2c3d4e5f6a7b8 at /mnt/x in 10.0.0.0/8";
        let left = "Get \"omitted\": dial omitted, [omitted] or omitted. omitted at omitted in omitted";
        assert_eq!(censored(said, &public), left);
        let kept = "0/3 nodes: 1 had {example.com/gpu: true}, 1.5Gi on ip-1.ec2.internal at 08:00:00.";
        assert_eq!(censored(kept, &public), kept);
    }

    #[test]
    fn a_query_and_the_value_of_a_secret_are_left_out() {
        let said = |text| censored(text, &HashSet::default());
        assert_eq!(said("get https://a:b@h.example/x?t=abc&u=def failed"), "get omitted=omitted=omitted failed");
        assert_eq!(
            said("password=hunter2, apiKey: \"abc\" or Bearer abc"),
            "password=omitted, apiKey: \"omitted\" or Bearer omitted"
        );
        assert_eq!(said("had taint {pool=batch}"), "had taint {pool=batch}");
    }
}
