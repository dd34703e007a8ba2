//! A socket with its two buffers. A short command costs one read and one write.

use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use rutile_engine::ResultSink;
use rutile_protocol::{Inbox, Responder, RowFormat};
use rutile_types::{Batch, Error, Result, ResultColumn, code};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::runtime::Handle;
use tokio_rustls::TlsAcceptor;

/// A long answer is sent in pieces of at least this size.
const SEND_BYTES: usize = 64 << 10;
/// For a client that is turned away before it has a session.
const FIRST_WRITE_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_LOGIN_PACKET_BYTES: usize = 80 << 10;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Stream for T {}

pub struct Link {
    stream: Box<dyn Stream>,
    pub responder: Responder,
    /// Whether a password may cross it in the clear.
    pub is_private: bool,
    /// How long the client may take none of its answer.
    pub write_timeout: Duration,
    /// Set while a write is unfinished, so that nothing follows half a packet.
    is_broken: bool,
}

impl Link {
    pub fn new(stream: Box<dyn Stream>, is_private: bool) -> Self {
        Self {
            stream,
            responder: Responder::default(),
            is_private,
            write_timeout: FIRST_WRITE_TIMEOUT,
            is_broken: false,
        }
    }

    #[inline]
    pub async fn read_command(&mut self, inbox: &mut Inbox, limit_bytes: usize) -> Result<()> {
        inbox.expect(0);
        while !self.assemble(inbox, limit_bytes)? {
            let read = self.stream.read_buf(inbox.room()).await;
            self.check_read(read)?;
        }
        Ok(())
    }

    /// Sends what is pending and reads the client's next turn in a login. It takes no byte beyond
    /// that packet, as what follows may belong to TLS.
    pub async fn exchange<'a>(&mut self, inbox: &'a mut Inbox) -> Result<&'a [u8]> {
        self.send().await?;
        inbox.expect(self.responder.sequence());
        while !self.assemble(inbox, MAX_LOGIN_PACKET_BYTES)? {
            let mut packet = (&mut self.stream).take(inbox.missing_bytes() as u64);
            let read = packet.read_buf(inbox.room()).await;
            self.check_read(read)?;
        }
        Ok(inbox.payload())
    }

    #[inline]
    fn assemble(&mut self, inbox: &mut Inbox, limit_bytes: usize) -> Result<bool> {
        let whole = inbox.assemble(limit_bytes);
        self.responder.set_sequence(inbox.sequence());
        whole
    }

    #[inline]
    fn check_read(&mut self, read: io::Result<usize>) -> Result<()> {
        self.is_broken |= !matches!(read, Ok(1..));
        if self.is_broken { Err(lost()) } else { Ok(()) }
    }

    pub async fn start_tls(&mut self, acceptor: &TlsAcceptor) -> Result<()> {
        let plain = std::mem::replace(&mut self.stream, Box::new(tokio::io::empty()));
        self.stream = Box::new(acceptor.accept(plain).await.map_err(|_| lost())?);
        self.is_private = true;
        Ok(())
    }

    #[inline]
    pub async fn send(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_broken, true) {
            return Err(lost());
        }
        let mut bytes = self.responder.pending();
        while !bytes.is_empty() {
            match patiently(self.write_timeout, self.stream.write(bytes)).await? {
                0 => return Err(lost()),
                written => bytes = &bytes[written..],
            }
        }
        patiently(self.write_timeout, self.stream.flush()).await?;
        self.responder.sent();
        self.is_broken = false;
        Ok(())
    }

    #[inline]
    pub fn has_enough_to_send(&self) -> bool {
        self.responder.pending().len() >= SEND_BYTES
    }

    pub async fn close(mut self) {
        // The client may be gone already, and then there is nobody to tell.
        if self.send().await.is_ok() {
            let _ = patiently(self.write_timeout, self.stream.shutdown()).await;
        }
    }
}

/// Starts a timer only if the write has to wait.
#[inline]
async fn patiently<T>(timeout: Duration, write: impl Future<Output = io::Result<T>>) -> Result<T> {
    let mut write = pin!(write);
    let result = match poll_fn(|context| Poll::Ready(write.as_mut().poll(context))).await {
        Poll::Ready(result) => result,
        Poll::Pending => tokio::time::timeout(timeout, write).await.map_err(|_| lost())?,
    };
    result.map_err(|_| lost())
}

#[cold]
fn lost() -> Error {
    Error::new(code::NET_ERROR_ON_WRITE, "Got an error writing communication packets")
}

/// Encodes a statement's rows straight into the link's buffer.
pub struct Sink<'a> {
    pub link: &'a mut Link,
    pub format: RowFormat,
    pub runtime: &'a Handle,
}

impl ResultSink for Sink<'_> {
    fn columns(&mut self, columns: &Arc<[ResultColumn]>) -> Result<()> {
        self.link.responder.begin_result(columns, self.format);
        Ok(())
    }

    fn rows(&mut self, batch: &Batch) -> Result<()> {
        self.link.responder.rows(batch);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        if self.link.has_enough_to_send() {
            self.runtime.block_on(self.link.send())
        } else {
            Ok(())
        }
    }

    fn discard(&mut self) {
        self.link.responder.discard_result();
    }
}
