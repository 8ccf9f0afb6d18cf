//! The library's hovers, symbols, completions and formatting as the protocol's.

use std::path::Path;

use cgtproof::Location;
use cgtproof::editor::{Completions, Formatted, Hover, Symbol, SymbolKind};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionResponse, DocumentSymbol, DocumentSymbolResponse,
    GotoDefinitionResponse, HoverContents, MarkupContent, MarkupKind, SymbolInformation, TextEdit,
};

use super::capabilities::Support;
use super::document::Document;
use super::workspace::Workspace;

pub fn hover(support: Support, document: &Document, hover: &Hover) -> lsp_types::Hover {
    let contents = if support.markdown_in_hover {
        // The notes are fenced too, or the stars and bars of games would be taken for markup.
        let mut blocks = Vec::new();
        for (language, lines) in [("cgp", &hover.code), ("text", &hover.notes)] {
            if !lines.is_empty() {
                blocks.push(format!("```{language}\n{}\n```", lines.join("\n")));
            }
        }
        MarkupContent { kind: MarkupKind::Markdown, value: blocks.join("\n") }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: [&hover.code[..], &hover.notes[..]].concat().join("\n") }
    };
    lsp_types::Hover { contents: HoverContents::Markup(contents), range: Some(document.lines.range(&hover.location)) }
}

/// `None` for a definition in the built-in library, which an editor cannot open.
pub fn definition(workspace: &Workspace, document: &Document, location: &Location) -> Option<GotoDefinitionResponse> {
    if document.contains(location) {
        return Some(document.location(location).into());
    }
    Some(workspace.document(Path::new(&location.file))?.location(location).into())
}

#[expect(deprecated, reason = "both kinds of symbol have a deprecated field that must be filled in")]
pub fn symbols(support: Support, document: &Document, symbols: Vec<Symbol>) -> DocumentSymbolResponse {
    let nested = |symbol: Symbol| DocumentSymbol {
        kind: symbol_kind(symbol.kind),
        range: document.lines.range(&symbol.statement),
        selection_range: document.lines.range(&symbol.location),
        name: symbol.name,
        detail: Some(symbol.heading),
        children: None,
        tags: None,
        deprecated: None,
    };
    let flat = |symbol: Symbol| SymbolInformation {
        kind: symbol_kind(symbol.kind),
        location: document.location(&symbol.statement),
        name: symbol.name,
        container_name: None,
        tags: None,
        deprecated: None,
    };
    if support.hierarchical_symbols {
        DocumentSymbolResponse::Nested(symbols.into_iter().map(nested).collect())
    } else {
        DocumentSymbolResponse::Flat(symbols.into_iter().map(flat).collect())
    }
}

/// Every editor knows these kinds.
fn symbol_kind(kind: SymbolKind) -> lsp_types::SymbolKind {
    match kind {
        SymbolKind::Game => lsp_types::SymbolKind::CONSTANT,
        SymbolKind::Proof | SymbolKind::Number => lsp_types::SymbolKind::FUNCTION,
        SymbolKind::Module => lsp_types::SymbolKind::MODULE,
        _ => lsp_types::SymbolKind::VARIABLE,
    }
}

/// Each item is plain text and never a snippet, so every editor can insert it.
pub fn completions(support: Support, document: &Document, completions: Option<Completions>) -> CompletionResponse {
    let Some(completions) = completions else { return CompletionResponse::Array(Vec::new()) };
    let range = document.lines.range(&completions.typed);
    let items = completions.items.into_iter().enumerate().map(|(index, item)| CompletionItem {
        kind: Some(completion_kind(support, item.kind)),
        // Editors sort by this text, and the items are in the best order already.
        sort_text: Some(format!("{index:08}")),
        text_edit: Some(TextEdit::new(range, item.text).into()),
        filter_text: Some(item.label.clone()),
        label: item.label,
        detail: Some(item.detail),
        ..Default::default()
    });
    CompletionResponse::Array(items.collect())
}

fn completion_kind(support: Support, kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Game if support.newer_completion_kinds => CompletionItemKind::CONSTANT,
        SymbolKind::Game => CompletionItemKind::VALUE,
        SymbolKind::Proof | SymbolKind::Number => CompletionItemKind::FUNCTION,
        SymbolKind::Variable => CompletionItemKind::VARIABLE,
        SymbolKind::Module => CompletionItemKind::MODULE,
        _ => CompletionItemKind::KEYWORD,
    }
}

/// A text with a syntax error is left alone, and its diagnostics say why.
pub fn formatting(document: &Document, formatted: Option<Formatted>) -> Vec<TextEdit> {
    match formatted {
        Some(formatted) if formatted.changed => {
            vec![document.edit(document.lines.whole_range(), &String::from_utf8_lossy(&formatted.bytes))]
        }
        _ => Vec::new(),
    }
}
