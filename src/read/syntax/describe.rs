//! `kubectl describe`, read into the tree that the object's YAML would give.

use super::Fault;
use super::builder::Builder;
use super::tree::Kind;
use crate::diagnostic::Code;
use crate::source::Span;

/// A key that only the tree of a described pod has.
pub(crate) const MARK: &str = "(described)";

type Built = Result<(), Box<Fault>>;

/// A line at the margin, such as `Taints:`, and the deeper lines after it.
#[derive(Clone, Copy)]
struct Section<'a> {
    title: &'a str,
    /// From just after the colon.
    body: &'a str,
}

pub(crate) fn is_description(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_part = ["Spec:", "Status:", "Conditions:"].iter().any(|title| text.starts_with(title));
    let is_condition =
        |line: &str| ["Type:  ", "Type  "].iter().any(|start| line.trim_ascii_start().starts_with(start));
    text.strip_prefix("Name:").is_some_and(|rest| rest.starts_with([' ', '\t']))
        || (is_part && text.split('\n').any(is_condition))
}

pub(crate) fn read(builder: &mut Builder, span: Span) {
    let text = builder.text();
    let sections = sections(span.of(text));
    for object in sections.chunk_by(|_, next| next.title != "Name") {
        builder.begin(span.start);
        match (Describer { builder, text }).object(object) {
            Ok(()) => builder.finish(),
            Err(fault) => builder.sink.fault(&fault, fault.span),
        }
    }
}

/// A message with line breaks in it puts text at the margin, so only what looks like a title starts a section.
fn sections(block: &str) -> Vec<Section<'_>> {
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let is_title = |title: &str| {
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        title.split(' ').all(is_word)
    };
    let (mut sections, mut margin): (Vec<Section>, _) = (Vec::new(), None);
    for line in block.split('\n').filter(|line| !line.trim_ascii().is_empty()) {
        let at_margin = indent(line) == *margin.get_or_insert(indent(line));
        let in_status =
            sections.last().is_some_and(|last| last.title == "Status" && last.body.starts_with(['\r', '\n']));
        let is_next = |title| is_title(title) && (!in_status || matches!(title, "Events" | "Name"));
        match (line.trim_ascii_start().split_once(':'), sections.last_mut()) {
            (Some((title, body)), _) if at_margin && is_next(title) => sections.push(Section { title, body }),
            (_, Some(last)) => {
                last.body = Span::new(Span::within(block, last.body).start, Span::within(block, line).end).of(block)
            }
            _ => {}
        }
    }
    sections
}

/// The sections one level down.
fn inner<'a>(sections: &[Section<'a>], title: &str) -> Vec<Section<'a>> {
    self::sections(body(sections, title).split_once('\n').unwrap_or_default().1)
}

/// A cluster's conditions, which may have been copied without the `Status:` above them.
fn described_conditions<'a>(cluster: &[Section<'a>]) -> Vec<Section<'a>> {
    let status = inner(cluster, "Status");
    inner(if status.is_empty() { cluster } else { &status }, "Conditions")
}

fn body<'a>(sections: &[Section<'a>], title: &str) -> &'a str {
    sections.iter().find(|section| section.title == title).map_or("", |section| section.body)
}

fn lines<'a>(sections: &[Section<'a>], title: &str) -> Vec<&'a str> {
    body(sections, title).split('\n').map(str::trim_ascii).filter(|line| !matches!(*line, "" | "<none>")).collect()
}

struct Describer<'r, 'a> {
    builder: &'r mut Builder<'a>,
    text: &'a str,
}

impl Describer<'_, '_> {
    /// A word that is not in the text, placed at `near`, which is.
    fn word(&mut self, word: &str, near: &str) {
        let span = if near.is_empty() { Span::at(self.builder.cursor()) } else { Span::within(self.text, near) };
        self.builder.cooked(Kind::String, span, word.into());
    }

    fn string(&mut self, value: &str) {
        self.word(value, value);
    }

    /// Adds a key and its value, unless that is empty.
    fn entry(&mut self, key: &str, value: &str) {
        let value = value.split('\n').next().unwrap_or_default().trim_ascii();
        if !matches!(value, "" | "<none>" | "<nil>") {
            self.word(key, value);
            self.string(value);
        }
    }

    /// A map or list, under `key` if there is one.
    fn nest(&mut self, key: &str, kind: Kind, fill: &dyn Fn(&mut Self) -> Built) -> Built {
        if !key.is_empty() {
            self.word(key, "");
        }
        self.builder.open(kind, self.builder.cursor())?;
        fill(self)?;
        self.builder.close(0)
    }

    /// A list of maps, one from each row.
    fn rows(&mut self, key: &str, count: usize, fill: &dyn Fn(&mut Self, usize)) -> Built {
        self.nest(key, Kind::List, &|this| {
            (0..count).try_for_each(|row| {
                this.nest("", Kind::Map, &|this| {
                    fill(this, row);
                    Ok(())
                })
            })
        })
    }

    fn pairs(&mut self, key: &str, lines: &[&str]) -> Built {
        self.nest(key, Kind::Map, &|this| {
            for (key, value) in lines.iter().filter_map(|line| line.split_once('=')) {
                this.string(key);
                this.string(value);
            }
            Ok(())
        })
    }

    fn object(&mut self, object: &[Section]) -> Built {
        let name = body(object, "Name").trim_ascii();
        let has = |title: &str| object.iter().any(|section| section.title == title);
        let kind = match body(object, "Kind").trim_ascii() {
            "" if has("Taints") || has("Unschedulable") || has("Roles") => "Node",
            "" if has("Tolerations") && has("Node") => return self.pod(object, name),
            "" if has("Status") && has("Spec") => "Cluster",
            "" if name.is_empty() && body(object, "Conditions").contains("LastHeartbeatTime") => "Node",
            "" if name.is_empty() && !described_conditions(object).is_empty() => "Cluster",
            kind => kind,
        };
        if !matches!(kind, "Node" | "Cluster") {
            let message =
                format_args!("`kubectl describe` is read for clusters, nodes and pods only; use `kubectl get -o yaml`");
            let at = object.first().filter(|_| name.is_empty()).map_or(name, |section| section.title);
            return Err(Fault::new(Code::UnrecognizedInput, Span::within(self.text, at), message));
        }
        self.nest("", Kind::Map, &|this| {
            this.word("kind", name);
            this.word(kind, name);
            this.entry("apiVersion", body(object, "API Version"));
            this.nest("metadata", Kind::Map, &|this| {
                this.entry("name", name);
                this.pairs("labels", &lines(object, "Labels"))
            })?;
            if kind == "Node" { this.node(object) } else { this.cluster(object) }
        })
    }

    fn node(&mut self, node: &[Section]) -> Built {
        self.nest("spec", Kind::Map, &|this| {
            if let Some(flag) = lines(node, "Unschedulable").first() {
                this.word("unschedulable", flag);
                this.builder.scalar(Kind::Plain, Span::within(this.text, flag));
            }
            let taints = lines(node, "Taints");
            this.rows("taints", taints.len(), &|this, row| this.taint_spec(taints.get(row).unwrap_or(&"")))
        })?;
        let mut table = lines(node, "Conditions");
        table.retain(|row| {
            row.split_ascii_whitespace().nth(1).is_some_and(|status| crate::model::STATUSES.contains(&status))
        });
        self.nest("status", Kind::Map, &|this| {
            this.rows("conditions", table.len(), &|this, row| {
                for (key, cell) in
                    ["type", "status"].into_iter().zip(table.get(row).unwrap_or(&"").split_ascii_whitespace())
                {
                    this.entry(key, cell);
                }
            })
        })
    }

    fn pod(&mut self, pod: &[Section], name: &str) -> Built {
        let before_slash = |title| body(pod, title).split('/').next().unwrap_or_default();
        self.nest("", Kind::Map, &|this| {
            for word in ["kind", "Pod", MARK, MARK] {
                this.word(word, name);
            }
            this.nest("metadata", Kind::Map, &|this| {
                this.entry("name", name);
                this.entry("namespace", body(pod, "Namespace"));
                this.rows("ownerReferences", 1, &|this, _| this.entry("kind", before_slash("Controlled By")))
            })?;
            this.nest("spec", Kind::Map, &|this| {
                this.entry("nodeName", before_slash("Node"));
                this.pairs("nodeSelector", &lines(pod, "Node-Selectors"))?;
                let tolerations = lines(pod, "Tolerations");
                this.rows("tolerations", tolerations.len(), &|this, row| {
                    this.toleration(tolerations.get(row).unwrap_or(&""))
                })
            })?;
            this.nest("status", Kind::Map, &|this| {
                this.entry("phase", body(pod, "Status"));
                Ok(())
            })
        })
    }

    /// Such as `key:NoExecute op=Exists for 300s`.
    fn toleration(&mut self, line: &str) {
        let mut words = line.split_ascii_whitespace();
        while let Some(word) = words.next() {
            if let Some(operator) = word.strip_prefix("op=") {
                self.entry("operator", operator);
            } else if let Some(seconds) = if word == "for" { words.next() } else { None } {
                self.word("tolerationSeconds", seconds);
                self.builder.scalar(Kind::Plain, Span::within(self.text, seconds.trim_end_matches('s')));
            } else {
                self.taint_spec(word);
            }
        }
    }

    /// `key=value:Effect`, where any part may be left out.
    fn taint_spec(&mut self, spec: &str) {
        let (pair, effect) = spec.split_once(':').unwrap_or((spec, ""));
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        for (name, part) in [("key", key), ("value", value), ("effect", effect)] {
            self.entry(name, part);
        }
    }

    fn cluster(&mut self, cluster: &[Section]) -> Built {
        let spec = inner(cluster, "Spec");
        self.nest("spec", Kind::Map, &|this| {
            for (title, key) in [("Provider", "provider"), ("Region", "region"), ("Zone", "zone")] {
                this.entry(key, body(&spec, title));
            }
            this.nest("zones", Kind::List, &|this| {
                lines(&spec, "Zones").into_iter().for_each(|zone| this.string(zone));
                Ok(())
            })?;
            let fields = [("Effect", "effect"), ("Key", "key"), ("Time Added", "timeAdded"), ("Value", "value")];
            this.records("taints", &inner(&spec, "Taints"), &fields)
        })?;
        let conditions = described_conditions(cluster);
        self.nest("status", Kind::Map, &|this| {
            this.records("conditions", &conditions, &[("Status", "status"), ("Type", "type")])
        })
    }

    /// The items of a list run together, each with its fields in alphabetical order.
    fn records(&mut self, key: &str, sections: &[Section], fields: &[(&str, &str)]) -> Built {
        let records: Vec<_> = sections.chunk_by(|field, next| field.title < next.title).collect();
        self.rows(key, records.len(), &|this, row| {
            for (title, key) in fields {
                this.entry(key, body(records.get(row).copied().unwrap_or_default(), title));
            }
        })
    }
}
