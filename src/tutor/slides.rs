//! Rewriting in pictures: a derivation for each step, and the graph of every order.

use super::rewriter::Rewriter;
use super::steps::ONE_ELEMENT;
use super::trace::TRACE_DEFINITIONS;
use crate::check::Named;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::pictures::step::{Focus, picture};
use crate::pictures::style::{Line, Tone, formula, sentence, words};
use crate::pictures::{
    Document, Drawing, OrdersPicture, Part, PictureError, PictureFormat, Rewrite, Section, Subject, refused, warnings,
};
use crate::rewrite::{Law, Orders};
use crate::text::counted;
use crate::trusted::kernel::TermId;

/// The characters of a term in a node of the graph.
const WIDEST_NODE: usize = 80;

impl Rewriter {
    /// A section for each step so far, which shows the term before it, and one for the current term.
    pub fn derivations(
        &mut self,
        program: &Program,
        named: &Named,
        format: PictureFormat,
        is_fragment: bool,
    ) -> Result<Drawing, Problem> {
        let statement = self.statement(program, named);
        let mut sections = Vec::new();
        for (number, ((redex, step), &term)) in (1..).zip(self.done.iter().zip(&self.history)) {
            let opens = match redex.law {
                Law::Rule(rule) => self.rules.rules[rule].behaviour.heads.map(|head| head.is_some()),
                _ => [false; 2],
            };
            let mut parts = self.derivation(program, named, term, Some(Focus { path: &redex.path, opens }), format)?;
            let mut notes = vec![sentence(Tone::Plain, &step.meaning), sentence(Tone::Plain, &step.measure)];
            if number == 1 && step.height.is_some() {
                notes.push(sentence(Tone::Muted, TRACE_DEFINITIONS[1]));
            }
            notes.extend(step.definitions.iter().map(|definition| vec![formula(Tone::Muted, definition)]));
            parts.push(Part::Notes(notes));
            sections.push(Section { title: Some(format!("Step {number}: {}", step.rule)), parts });
        }
        let (last, rewrites) = (self.here(named).0, counted(self.done.len(), "rewrite", "rewrites"));
        let contents = program.kernel.terms().contents(last);
        let title = if self.count(program, named)? > 0 {
            format!("Cut short after {rewrites}")
        } else if contents.hole || contents.circular {
            format!("No redex is left after {rewrites}")
        } else {
            format!("The normal form, after {rewrites}")
        };
        let mut parts = self.derivation(program, named, last, None, format)?;
        let assumed: Vec<String> =
            self.rests_on(program)?.iter().map(|name| format!("Assumed without proof: {name}.")).collect();
        parts.push(Part::Notes(warnings(&assumed).collect()));
        sections.push(Section { title: Some(title), parts });
        let remark = named.proof.has_lists.then(|| vec![words(Tone::Plain, ONE_ELEMENT)]);
        sections[0]
            .parts
            .insert(0, Part::Notes([vec![formula(Tone::Plain, &statement)]].into_iter().chain(remark).collect()));
        let output = Document { subject: statement, sections }.written_as(format, is_fragment);
        Ok(Drawing::new(program, Subject::Other {}, Vec::new(), output)?)
    }

    fn derivation(
        &self,
        program: &Program,
        named: &Named,
        term: TermId,
        focus: Option<Focus>,
        format: PictureFormat,
    ) -> Result<Vec<Part>, Problem> {
        let judgment = (term, named.proof.statement.sequent);
        let (picture, is_partial) = picture(program, named, &self.names, judgment, focus).map_err(refused)?;
        let mut parts = picture.parts(format, program.kernel.budget())?;
        let note: Line = vec![words(Tone::Muted, "Only the part of the derivation around the redex is shown.")];
        parts.extend(is_partial.then(|| Part::Notes(vec![note])));
        Ok(parts)
    }

    /// Every order of rewriting the current term.
    pub fn graph(
        &self,
        program: &Program,
        named: &Named,
        most: usize,
        format: PictureFormat,
        is_fragment: bool,
    ) -> Result<Drawing, Problem> {
        let (kernel, here @ (_, goal)) = (&*program.kernel, self.here(named));
        if kernel.terms().contents(here.0).circular {
            return Err(PictureError::Circular { flag: "--graph" }.into());
        }
        let orders = Orders::new(kernel, &self.rules, here, &named.proof.hypothesis_sequents(), most)?;
        if !orders.is_whole {
            return Err(PictureError::TooManyTerms { most }.into());
        }
        let (wording, mut terms) = (self.wording(program, named), Vec::new());
        for &term in &orders.terms {
            // A name for the whole term would hide its redexes.
            let (folded, hypotheses) = (self.names.folded_beneath(kernel, (term, goal))?, &self.names.entries);
            let room = if format == PictureFormat::Text { self.room } else { self.room.min(WIDEST_NODE) };
            let whole = wording.whole_term(folded, hypotheses, room);
            terms.push(whole.unwrap_or_else(|| wording.highlighted(folded, &[], hypotheses, room).text));
        }
        let rewrites =
            orders.rewrites.iter().map(|&(from, to, law)| Rewrite { from, to, rule: wording.law(law, &self.rules).0 });
        let picture = OrdersPicture {
            statement: self.statement(program, named),
            terms,
            rewrites: rewrites.collect(),
            orders: orders.count(),
            definitions: self.definitions.clone(),
            remark: named.proof.has_lists.then_some(ONE_ELEMENT),
        };
        let output = picture.written_as(format, is_fragment, kernel.budget())?;
        Ok(Drawing::new(program, Subject::Orders(picture), Vec::new(), output)?)
    }
}
