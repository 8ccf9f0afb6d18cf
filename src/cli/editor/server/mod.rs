//! The language server. This module has its life cycle, and `handlers` has what it does in between.

mod actions;
mod answers;
mod capabilities;
mod checker;
mod diagnostics;
mod document;
mod handlers;
mod lines;
mod selection;
mod transport;
mod uri;
mod workspace;

use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use cgtproof::{Limits, Status};
use clap::Args;
use lsp_server::{ErrorCode, Message, Request, ResponseError};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{ClientCapabilities, InitializeResult, ServerInfo};
use serde::Deserialize;

use crate::cli::console::Console;
use capabilities::Support;
use handlers::Server;
use transport::{error, respond, respond_with_error};
use workspace::Workspace;

pub const NOTES: &str = "\
An editor runs this command for you. docs/editors.md in the source code has the set-up for Neovim, Helix and VS Code.

Exit codes:
  0  the editor shut the server down
  1  the editor left without doing so
  2  wrong usage, or a message whose header cannot be read";

/// How often the server looks for imports that have changed on disk. It does so even if the editor watches files,
/// because editors watch only their workspace, and some report only their own saves.
const DISK_POLL_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Args, Clone)]
pub struct Settings {
    /// Bring this file's definitions into scope; may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// Steps of search for each check
    #[arg(long, value_name = "N", default_value_t = Limits::default().search)]
    max_search: u64,
    /// Use standard input and output, as the server always does. Some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

enum Phase {
    Starting,
    Running(Server),
    ShutDown,
}

/// Serves until `exit` or the end of input. As the protocol asks, the exit code is 0 only after `shutdown`.
pub fn run(console: &Console, settings: &Settings) -> Status {
    let messages = transport::listen();
    let mut phase = Phase::Starting;
    let mut last_poll = Instant::now();
    loop {
        match messages.recv_timeout(DISK_POLL_INTERVAL) {
            Ok(Ok(Message::Notification(notification))) if notification.method == Exit::METHOD => break,
            Ok(Ok(message)) => phase.handle(message, console, settings),
            Ok(Err(error)) => {
                console.eprint(&format!("error: cannot read the editor's message: {error}\n"));
                return Status::Error;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if let Phase::Running(server) = &mut phase
            && last_poll.elapsed() >= DISK_POLL_INTERVAL
        {
            server.recheck_after_changes_on_disk();
            last_poll = Instant::now();
        }
    }
    if matches!(phase, Phase::ShutDown) { Status::Valid } else { Status::Rejected }
}

impl Phase {
    fn handle(&mut self, message: Message, console: &Console, settings: &Settings) {
        match message {
            Message::Request(request) => {
                let id = request.id.clone();
                if let Err(error) = self.handle_request(request, console, settings) {
                    respond_with_error(id, error);
                }
            }
            Message::Notification(notification) => {
                let method = notification.method.clone();
                if let Phase::Running(server) = self
                    && let Err(error) = server.handle_notification(notification)
                {
                    console.eprint(&format!("error: {method}: {}\n", error.message));
                }
            }
            Message::Response(response) => {
                if let Err(error) = response.response_result {
                    console.eprint(&format!("warning: the editor refused a request: {}\n", error.message));
                }
            }
        }
    }

    fn handle_request(
        &mut self,
        request: Request,
        console: &Console,
        settings: &Settings,
    ) -> Result<(), ResponseError> {
        match (&mut *self, request.method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                *self = Phase::Running(initialize(request, console, settings));
                Ok(())
            }
            (Phase::Starting, _) => Err(error(ErrorCode::ServerNotInitialized, "`initialize` must come first")),
            (Phase::Running(_), Initialize::METHOD) => {
                Err(error(ErrorCode::InvalidRequest, "the server is initialized already"))
            }
            (Phase::Running(_), Shutdown::METHOD) => {
                *self = Phase::ShutDown;
                respond::<Shutdown>(request.id, ());
                Ok(())
            }
            (Phase::Running(server), _) => server.handle_request(request),
            (Phase::ShutDown, _) => Err(error(ErrorCode::InvalidRequest, "the server is shut down")),
        }
    }
}

/// Only the capabilities are read, so that nothing else in the editor's first message can stop the server.
fn initialize(request: Request, console: &Console, settings: &Settings) -> Server {
    let capabilities = ClientCapabilities::deserialize(&request.params["capabilities"]).unwrap_or_else(|error| {
        console.eprint(&format!("warning: cannot read the editor's capabilities, so none are assumed: {error}\n"));
        ClientCapabilities::default()
    });
    let support = Support::of(capabilities);
    let info =
        ServerInfo { name: env!("CARGO_BIN_NAME").to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    respond::<Initialize>(
        request.id,
        InitializeResult { capabilities: support.server_capabilities(), server_info: Some(info) },
    );
    Server::new(Workspace::new(settings.clone(), support))
}
