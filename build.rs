//! Generates the parsers in `grammar/`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The last two are embedded whole, and Cargo would not notice a new file in them.
    for folder in ["grammar", "course", "explanations"] {
        println!("cargo:rerun-if-changed={folder}");
    }
    lalrpop::Configuration::new().set_in_dir("grammar").set_out_dir(std::env::var("OUT_DIR")?).process()
}
