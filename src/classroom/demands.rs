//! What a teacher asks of an answer, in `# grade:` comments.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    NormalFormOf,
    DiffersFrom,
}

#[derive(Default)]
pub struct Demands {
    pub allows_auto: bool,
    pub cut_free: bool,
    pub needs_cut: bool,
    pub no_library: bool,
    /// Whether each `=>` of a reduction needs its `by`.
    pub names_rules: bool,
    /// With the teacher's term, as it is written.
    pub comparison: Option<(Comparison, String)>,
}

const COMPARISONS: [(&str, Comparison); 2] =
    [("normal form of ", Comparison::NormalFormOf), ("differs from ", Comparison::DiffersFrom)];

impl Demands {
    /// Reads the demands on a reduction, which are fewer.
    pub fn add_for_reduction(&mut self, text: &str) -> Result<(), String> {
        for demand in text.split(',').map(str::trim).filter(|demand| !demand.is_empty()) {
            match demand {
                "cut-free" => self.cut_free = true,
                "name the rules" => self.names_rules = true,
                _ => {
                    return Err(format!(
                        "`{demand}` is not a demand on a reduction; there are `cut-free` and `name the rules`"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Reads demands with commas between them. One with a term takes the rest of the line.
    pub fn add(&mut self, mut text: &str) -> Result<(), String> {
        while !text.is_empty() {
            if let Some((term, kind)) =
                COMPARISONS.iter().find_map(|&(words, kind)| Some((text.strip_prefix(words)?, kind)))
            {
                self.cut_free |= kind == Comparison::NormalFormOf;
                return match self.comparison.replace((kind, term.trim().to_owned())) {
                    Some(_) => Err("an exercise can be compared with only one term".to_owned()),
                    None => Ok(()),
                };
            }
            let (demand, rest) = text.split_once(',').unwrap_or((text, ""));
            match demand.trim() {
                "allow auto" => self.allows_auto = true,
                "cut-free" => self.cut_free = true,
                "with a cut" => self.needs_cut = true,
                "no library" => self.no_library = true,
                unknown => {
                    return Err(format!(
                        "`{unknown}` is not a demand; there are `allow auto`, `cut-free`, `with a cut`, `no library`, \
                         `normal form of TERM` and `differs from TERM`"
                    ));
                }
            }
            text = rest.trim_start();
        }
        Ok(())
    }
}
