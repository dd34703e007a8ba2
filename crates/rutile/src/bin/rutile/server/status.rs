//! The HTTP port, for health checks. It needs no password, so it tells nothing about the data.

use std::time::Duration;

use hyper::header::{ALLOW, CONTENT_TYPE};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, http};
use hyper_util::rt::TokioIo;
use rutile_engine::{Node, VERSION};
use tokio::net::TcpStream;

pub const MAX_CLIENTS: usize = 64;
const MAX_REQUEST_BYTES: usize = 16 << 10;
const TIME_LIMIT: Duration = Duration::from_secs(5);

pub async fn answer(node: Node, stream: TcpStream) {
    let service = service_fn(|request| std::future::ready(respond(&node, &request)));
    let exchange = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // A failed exchange concerns only its client.
    let _ = tokio::time::timeout(TIME_LIMIT, exchange).await;
}

fn respond<B>(node: &Node, request: &Request<B>) -> http::Result<Response<String>> {
    let response = Response::builder();
    match (request.uri().path(), request.method()) {
        ("/status", &Method::GET | &Method::HEAD) => {
            let body =
                serde_json::json!({ "connections": node.session_count(), "version": VERSION });
            response.header(CONTENT_TYPE, "application/json").body(format!("{body}\n"))
        }
        ("/status", _) => response
            .status(StatusCode::METHOD_NOT_ALLOWED)
            .header(ALLOW, "GET, HEAD")
            .body(String::new()),
        _ => response.status(StatusCode::NOT_FOUND).body("Not found. Try /status.\n".into()),
    }
}
