//! Where the body of a family names the members of its group.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::elaborate::schedule::bound_names;
use crate::elaborate::statement::Elaborator;
use crate::elaborate::symbolic::{Call, bare};
use crate::syntax::Span;
use crate::syntax::tree::{ArithmeticSyntax, FamilySyntax, GameSyntax, Sign};

pub struct Mention {
    pub member: usize,
    pub span: Span,
    pub is_beneath_a_brace: bool,
}

impl Elaborator<'_> {
    pub(super) fn has_own_options(&self, family: &FamilySyntax) -> bool {
        matches!(
            self.tree[bare(self.tree, family.body)].syntax,
            GameSyntax::Braces(_) | GameSyntax::Impartial(_) | GameSyntax::Arithmetic(ArithmeticSyntax::If { .. })
        )
    }

    /// In the order of the text.
    pub(super) fn mentions(&self, family: &FamilySyntax, members: &FxHashMap<Rc<str>, usize>) -> Vec<Mention> {
        let bound = self.file.statement_at(family.name).map(|it| bound_names(self.file, it)).unwrap_or_default();
        let (mut mentions, mut pending) = (Vec::new(), vec![(family.body, false)]);
        while let Some((node, mut is_beneath_a_brace)) = pending.pop() {
            if let Some(call) = Call::at(self.tree, node) {
                let name = self.file.name(call.name);
                match members.get(&*name).filter(|_| call.arguments.is_some() || !bound.contains(&name)) {
                    Some(&member) => mentions.push(Mention { member, span: call.whole, is_beneath_a_brace }),
                    None => is_beneath_a_brace |= matches!(&*name, "Tiny" | "Miny"),
                }
            }
            match &self.tree[node].syntax {
                GameSyntax::Sum(terms) => pending
                    .extend(terms.iter().map(|&(sign, term)| (term, is_beneath_a_brace || sign == Sign::PlusMinus))),
                syntax => {
                    is_beneath_a_brace |=
                        matches!(syntax, GameSyntax::Braces(_) | GameSyntax::Impartial(_) | GameSyntax::Switch(_));
                    pending.extend(syntax.parts().into_iter().map(|part| (part, is_beneath_a_brace)));
                }
            }
        }
        mentions.sort_by_key(|mention| mention.span);
        mentions
    }
}
