//! One client, from its greeting to its last command.
//!
//! Each has two tasks. One reads a command, runs it and answers, and waits on nothing but the socket.
//! The other sleeps until a time limit, `KILL` or shutdown, and then shuts the socket under the first.
//! So no statement is ever dropped midway, and a command pays nothing for being watched.

use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use rutile_engine::{Node, Outcome, Prepared, Request, Session};
use rutile_protocol::{
    Capabilities, Command, Completion, Inbox, Login, Parameters, RowFormat, ServerStatus,
};
use rutile_types::{Error, Result, code};
use tokio::runtime::Handle;

use super::Server;
use super::link::{Link, Sink};
use super::listeners::Peer;
use super::login::Gate;
use super::watchdog::Watchdog;

const LOGIN_TIME_LIMIT: Duration = Duration::from_secs(10);
/// How long a connection that is told to end may take to send its last answer.
const LAST_ANSWER_TIME: Duration = Duration::from_millis(500);

struct Connection {
    server: Arc<Server>,
    watchdog: Arc<Watchdog>,
    runtime: Handle,
    link: Link,
    host: String,
    session: Session,
    statements: HashMap<u32, Statement>,
    last_statement_id: u32,
}

struct Statement {
    prepared: Prepared,
    parameters: Parameters,
}

/// What follows a command.
enum Next {
    Continue,
    ChangeUser(Box<Login>),
    Quit,
}

pub fn admit(node: &Node) -> Result<Session> {
    if node.session_count() >= node.max_connections() {
        return Err(Error::new(code::CON_COUNT_ERROR, "Too many connections"));
    }
    node.session()
}

pub async fn supervise(server: Arc<Server>, peer: Peer, session: Result<Session>) {
    let Peer { stream, socket, host, is_private } = peer;
    let mut link = Link::new(stream, is_private);
    let session = match session {
        Ok(session) => session,
        Err(error) => {
            link.responder.error(&error);
            return link.close().await;
        }
    };
    let (killed, mut stopping) = (session.killed(), server.stopping.subscribe());
    let watchdog = Arc::new(Watchdog::new(LOGIN_TIME_LIMIT));
    let connection = Connection {
        server,
        watchdog: watchdog.clone(),
        runtime: Handle::current(),
        link,
        host,
        session,
        statements: HashMap::default(),
        last_statement_id: 0,
    };
    let mut task = tokio::spawn(connection.run());
    tokio::select! {
        _ = &mut task => return,
        () = watchdog.expired() => {}
        () = killed.notified() => {}
        _ = stopping.wait_for(|stopping| *stopping) => {}
    }
    watchdog.close();
    // Shutting a socket fails only if the client has hung up first.
    let _ = socket.shutdown(Shutdown::Read);
    if tokio::time::timeout(LAST_ANSWER_TIME, &mut task).await.is_err() {
        let _ = socket.shutdown(Shutdown::Both);
        let _ = task.await;
    }
}

impl Connection {
    async fn run(mut self) {
        if let Err(error) = self.converse().await {
            self.link.responder.error(&error);
        }
        // Locks and the connection's slot are free before the client can see that it is over.
        drop((self.statements, self.session));
        self.link.close().await;
    }

    /// An error here ends the connection, unlike that of a command.
    async fn converse(&mut self) -> Result<()> {
        let inbox = &mut Inbox::default();
        self.note_session_state();
        let id = self.session.id();
        let login = self.gate(inbox).handshake(id).await?;
        self.log_in(&login)?;
        loop {
            self.link.send().await?;
            self.watchdog.arm(self.session.idle_timeout());
            self.link.read_command(inbox, self.session.max_allowed_packet()).await?;
            self.watchdog.disarm();
            if self.watchdog.is_closing() {
                return Ok(());
            }
            match self.answer(inbox.payload()).await {
                Ok(Next::Continue) => {}
                Ok(Next::Quit) => return Ok(()),
                Ok(Next::ChangeUser(login)) => {
                    self.watchdog.arm(LOGIN_TIME_LIMIT);
                    self.reset();
                    self.gate(inbox).authenticate(&login, None).await?;
                    self.log_in(&login)?;
                }
                Err(error) => {
                    self.note_session_state();
                    self.link.responder.error(&error);
                }
            }
        }
    }

    fn gate<'a>(&'a mut self, inbox: &'a mut Inbox) -> Gate<'a> {
        Gate { server: &self.server, link: &mut self.link, inbox, host: &self.host }
    }

    fn log_in(&mut self, login: &Login) -> Result<()> {
        self.session.log_in(&login.user, &self.host);
        self.session.set_names(login.collation);
        self.session.set_found_rows(self.can(Capabilities::FOUND_ROWS));
        if let Some(database) = &login.database {
            self.session.use_database(database)?;
        }
        self.ok();
        Ok(())
    }

    fn reset(&mut self) {
        self.statements.clear();
        self.session.reset();
    }

    async fn answer(&mut self, payload: &[u8]) -> Result<Next> {
        match Command::parse(payload, self.link.responder.capabilities)? {
            Command::Query(sql) => self.query(sql).await?,
            Command::Execute { statement, arguments } => self.execute(statement, arguments).await?,
            Command::Prepare(sql) => self.prepare(sql)?,
            Command::LongData { statement, parameter, data } => {
                if let Some(Statement { parameters, .. }) = self.statements.get_mut(&statement) {
                    parameters.add_long_data(parameter, data, self.session.max_allowed_packet());
                }
            }
            Command::CloseStatement(id) => drop(self.statements.remove(&id)),
            Command::ResetStatement(id) => {
                find(&mut self.statements, id, "mysqld_stmt_reset")?.parameters.reset();
                self.ok();
            }
            Command::Fetch(id) => {
                find(&mut self.statements, id, "mysqld_stmt_fetch")?;
                let message = format!("The statement ({id}) has no open cursor.");
                return Err(Error::new(code::STMT_HAS_NO_OPEN_CURSOR, message));
            }
            Command::UseDatabase([]) => {
                return Err(Error::new(code::NO_DB, "No database selected"));
            }
            Command::UseDatabase(name) => {
                let name = self.session.client_collation().charset().to_text(name);
                self.session.use_database(&name)?;
                self.ok();
            }
            Command::ListFields { table, pattern } => self.list_fields(table, pattern)?,
            Command::Statistics => {
                let uptime = self.server.started.elapsed().as_secs();
                let threads = self.server.node.session_count();
                self.link.responder.statistics(&format!("Uptime: {uptime}  Threads: {threads}"));
            }
            Command::AllowMultiStatements(allow) => {
                self.link.responder.capabilities.set(Capabilities::MULTI_STATEMENTS, allow);
                self.link.responder.eof(0);
            }
            Command::ResetConnection => {
                self.reset();
                self.ok();
            }
            Command::Ping => self.ok(),
            Command::ChangeUser(login) => return Ok(Next::ChangeUser(login)),
            Command::Quit => return Ok(Next::Quit),
        }
        Ok(Next::Continue)
    }

    async fn query(&mut self, mut sql: &[u8]) -> Result<()> {
        let allow_more = self.can(Capabilities::MULTI_STATEMENTS);
        loop {
            let (link, runtime) = (&mut self.link, &self.runtime);
            let sink = &mut Sink { link, format: RowFormat::Text, runtime };
            let outcome = self.session.run(Request::Text { sql, allow_more }, sink).await?;
            sql = sql.get(outcome.consumed..).unwrap_or_default();
            self.complete(&outcome, !sql.is_empty());
            if sql.is_empty() {
                return Ok(());
            }
            if self.link.has_enough_to_send() {
                self.link.send().await?;
            }
            // A long run of short statements must not keep a worker from other connections.
            tokio::task::coop::consume_budget().await;
            if self.watchdog.is_closing() {
                return Err(Error::new(code::QUERY_INTERRUPTED, "Query execution was interrupted"));
            }
        }
    }

    async fn execute(&mut self, id: u32, arguments: &[u8]) -> Result<()> {
        let Statement { prepared: statement, parameters: bound } =
            find(&mut self.statements, id, "mysqld_stmt_execute")?;
        let (link, runtime) = (&mut self.link, &self.runtime);
        let sink = &mut Sink { link, format: RowFormat::Binary, runtime };
        let outcome = match bound.bind(arguments, self.session.client_collation()) {
            Ok(parameters) => {
                self.session.run(Request::Prepared { statement, parameters }, sink).await
            }
            Err(error) => Err(error),
        };
        bound.reset();
        self.complete(&outcome?, false);
        Ok(())
    }

    fn prepare(&mut self, sql: &[u8]) -> Result<()> {
        let prepared = self.session.prepare(sql)?;
        let count = u16::try_from(prepared.parameter_count()).map_err(|_| {
            Error::new(code::PS_MANY_PARAM, "Prepared statement contains too many placeholders")
        })?;
        let mut id = self.last_statement_id.wrapping_add(1);
        while id == 0 || self.statements.contains_key(&id) {
            id = id.wrapping_add(1);
        }
        self.last_statement_id = id;
        self.link.responder.prepared(id, count, prepared.columns());
        self.statements
            .insert(id, Statement { prepared, parameters: Parameters::new(count.into()) });
        Ok(())
    }

    fn list_fields(&mut self, table: &[u8], pattern: &[u8]) -> Result<()> {
        if !matches!(pattern, b"" | b"%") {
            return Err(Error::unsupported("a pattern in COM_FIELD_LIST"));
        }
        let mut sql = b"SELECT * FROM `".to_vec();
        for character in self.session.client_collation().charset().chars(table) {
            sql.extend(if character == b"`" { b"``" } else { character });
        }
        sql.push(b'`');
        self.link.responder.field_list(self.session.prepare(&sql)?.columns());
        Ok(())
    }

    fn can(&self, capability: Capabilities) -> bool {
        self.link.responder.capabilities.contains(capability)
    }

    fn ok(&mut self) {
        self.note_session_state();
        self.link.responder.ok();
    }

    fn complete(&mut self, outcome: &Outcome, more_results: bool) {
        let Outcome { affected_rows, last_insert_id, warnings, ref info, .. } = *outcome;
        self.note_session_state();
        let completion = Completion { affected_rows, last_insert_id, warnings, info, more_results };
        self.link.responder.complete(completion);
    }

    /// Passes on what a statement may have changed about how answers are written.
    fn note_session_state(&mut self) {
        self.link.write_timeout = self.session.write_timeout();
        let (session, responder) = (self.session.status(), &mut self.link.responder);
        let status = &mut responder.status;
        status.set(ServerStatus::IN_TRANSACTION, session.in_transaction);
        status.set(ServerStatus::AUTOCOMMIT, session.autocommit);
        status.set(ServerStatus::NO_BACKSLASH_ESCAPES, session.no_backslash_escapes);
        let read_only = session.in_transaction && session.read_only;
        status.set(ServerStatus::IN_READ_ONLY_TRANSACTION, read_only);
        let client = self.session.client_collation();
        responder.results = self.session.result_charset().map(|charset| {
            if charset == client.charset() { client } else { charset.default_collation() }
        });
    }
}

fn find<'a>(
    statements: &'a mut HashMap<u32, Statement>,
    id: u32,
    command: &str,
) -> Result<&'a mut Statement> {
    statements.get_mut(&id).ok_or_else(|| {
        let message = format!("Unknown prepared statement handler ({id}) given to {command}");
        Error::new(code::UNKNOWN_STMT_HANDLER, message)
    })
}
