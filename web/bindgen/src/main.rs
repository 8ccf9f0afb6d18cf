//! `bindgen ENGINE.wasm FOLDER` does the work of `wasm-bindgen --target web`, so that nobody has to install that.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { return Err("usage: bindgen ENGINE.wasm FOLDER".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}
