//! The frame of a LaTeX document whose pages are cropped to what is on them.

use crate::pictures::draw::style::Tone;

const PREAMBLE: &str = r"\documentclass{article}
\usepackage{amssymb,color,graphicx}

% Characters that the usual fonts lack: by their place in a font, or else as a code point in a box.
\DeclareFontFamily{U}{wncy}{}
\DeclareFontShape{U}{wncy}{m}{n}{<->wncyr10}{}
\newcommand\cyrillic[1]{{\usefont{U}{wncy}{m}{n}\char#1}}
\newcommand\ascii[1]{{\usefont{OT1}{cmtt}{m}{n}\char#1}}
\newcommand\noglyph[1]{{\fboxsep=1pt\fbox{\normalfont\tiny#1}}}

% Blocks go one below another, on pages of just their size.
\newsavebox\sheet
\newcommand\block[1]{%
  \ifdim\ht\sheet>4000pt \shipsheet\fi
  \setbox\sheet=\vbox{\ifvoid\sheet\else\unvbox\sheet\kern14pt\fi\hbox{#1}\kern0pt}}
\newcommand\shipsheet{%
  \pdfpagewidth=\dimexpr\wd\sheet+24pt\relax \pdfpageheight=\dimexpr\ht\sheet+24pt\relax
  \hoffset=\dimexpr12pt-1in\relax \voffset=\hoffset
  \shipout\box\sheet}
\newcommand\lines[2][c]{\begin{tabular}[t]{@{}#1@{}}#2\end{tabular}}
";

/// A whole document for pdflatex, with `preamble` after its own.
///
/// Each block is one box in text mode, of at most 10,000pt each way. `\lines[l]{a \\ b}` stacks lines in one. The
/// colours `muted`, `forleft`, `forright`, `cut` and `warning` are defined.
pub fn document(preamble: &str, blocks: impl IntoIterator<Item = String>) -> String {
    let colours = Tone::COLOURED.map(|tone| {
        let [_, red, green, blue] = tone.colour().to_be_bytes();
        format!("\\definecolor{{{}}}{{RGB}}{{{red},{green},{blue}}}\n", tone.name())
    });
    let blocks: String = blocks.into_iter().map(|block| format!("\\block{{%\n{block}}}\n")).collect();
    format!(
        "{PREAMBLE}\n{}\n{preamble}\n\\begin{{document}}\n{blocks}\\shipsheet\n\\end{{document}}\n",
        colours.concat()
    )
}
