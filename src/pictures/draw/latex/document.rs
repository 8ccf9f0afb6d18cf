//! What stands around LaTeX: a whole document, or the few definitions that a fragment needs.
//!
//! Each name begins with `cgt`. None takes a parameter, so a fragment may stand anywhere, even in a frame of beamer.

use crate::pictures::draw::style::Tone;

/// Each package, after the text that shows the need for it.
const PACKAGES: [(&str, &str); 5] = [
    ("", "amssymb"),
    (r"\resizebox", "graphicx"),
    (r"\textcolor", "color"),
    (r"\begin{prooftree}", "ebproof"),
    (r"\begin{tikzpicture}", "tikz"),
];

/// For characters that the usual fonts lack: by their place in a font, or else as a code point in a box.
const MACROS: [(&str, &str); 3] = [
    (r"\cgtascii", r"\providecommand\cgtascii{\usefont{OT1}{cmtt}{m}{n}\char}"),
    (
        r"\cgtcyrillic",
        r"\DeclareFontFamily{U}{wncy}{}\DeclareFontShape{U}{wncy}{m}{n}{<->wncyr10}{}%
\providecommand\cgtcyrillic{\usefont{U}{wncy}{m}{n}\char}",
    ),
    (r"\cgtcode", r"\providecommand\cgtcode{\normalfont\tiny}"),
];

const CROPPING: &str = r"% Blocks go one below another, on pages of just their size.
\ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\newsavebox\cgtsheet
\newcommand\cgtblock[1]{%
  \ifdim\ht\cgtsheet>4000pt \cgtship\fi
  \setbox\cgtsheet=\vbox{\ifvoid\cgtsheet\else\unvbox\cgtsheet\kern14pt\fi\hbox{#1}\kern0pt}}
\newcommand\cgtship{%
  \pdfpagewidth=\dimexpr\wd\cgtsheet+24pt\relax \pdfpageheight=\dimexpr\ht\cgtsheet+24pt\relax
  \hoffset=\dimexpr12pt-1in\relax \voffset=\hoffset
  \shipout\box\cgtsheet}
";

pub fn colour(tone: Tone) -> String {
    if tone == Tone::Plain { "black".to_owned() } else { format!("cgt{}", tone.name()) }
}

fn packages(body: &str) -> String {
    let needed = PACKAGES.iter().filter(|(sign, _)| body.contains(sign)).map(|&(_, package)| package);
    format!("\\usepackage{{{}}}\n", needed.collect::<Vec<_>>().join(","))
}

/// Those that `body` uses.
fn definitions(body: &str) -> String {
    let is_coloured = body.contains(r"\textcolor") || body.contains(r"\begin{tikzpicture}");
    let colours = Tone::COLOURED.into_iter().filter(|&tone| is_coloured && body.contains(&colour(tone))).map(|tone| {
        let [_, red, green, blue] = tone.colour().to_be_bytes();
        format!("\\definecolor{{{}}}{{RGB}}{{{red},{green},{blue}}}%\n", colour(tone))
    });
    let macros =
        MACROS.iter().filter(|(name, _)| body.contains(name)).map(|(_, definition)| format!("{definition}%\n"));
    colours.chain(macros).collect()
}

/// A whole document for pdflatex or lualatex. Each block is one box in text mode, of at most 10,000pt each way.
pub fn cropped(blocks: impl IntoIterator<Item = String>) -> String {
    let body: String = blocks.into_iter().map(|block| format!("\\cgtblock{{%\n{block}}}\n")).collect();
    let (packages, definitions) = (packages(&body), definitions(&body));
    format!(
        "\\documentclass{{article}}\n{packages}{definitions}\n{CROPPING}\n\\begin{{document}}\n{body}\\cgtship\n\\end{{document}}\n"
    )
}

/// A whole presentation.
pub fn slides(frames: &str) -> String {
    let (packages, definitions) = (packages(frames), definitions(frames));
    format!(
        "\\documentclass[aspectratio=169]{{beamer}}\n{packages}\\usefonttheme[onlymath]{{serif}}\n\
         \\setbeamertemplate{{navigation symbols}}{{}}\n{definitions}\n\\begin{{document}}\n{frames}\\end{{document}}\n"
    )
}

/// Text for the body of the user's document.
pub fn fragment(body: &str) -> String {
    format!("% The preamble needs {}{}{body}", packages(body), definitions(body))
}

/// A box in the middle of its own lines, shrunk if it is wider than they are or higher than a share of the page. The
/// second share is for a frame of beamer, which cannot go on to the next page.
pub fn fitted(block: &str, [on_a_page, on_a_slide]: [f64; 2]) -> String {
    let (paged, framed) = (format!("{on_a_page:.2}"), format!("{on_a_slide:.2}"));
    let share = if paged == framed { paged } else { format!("\\ifdefined\\frametitle {framed}\\else {paged}\\fi") };
    format!(
        "\\begin{{center}}\n\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n\
         \\resizebox*{{!}}{{\\ifdim\\totalheight>{share}\\textheight {share}\\textheight\\else\\totalheight\\fi}}{{%\n\
         {block}}}}}\n\\end{{center}}\n"
    )
}
