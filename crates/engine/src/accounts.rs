//! The accounts that may log in, stored and cached.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use parking_lot::{Mutex, RwLock};
use rutile_kv::{Direction, Kv, Read};
use rutile_table::{ENGINE_SPACE, sql_error};
use rutile_types::{Error, Result};

use crate::Credential;

const KEY_PREFIX: &str = "account/";
/// The first key after those with the prefix.
const KEY_END: &str = "account0";

pub(crate) struct Accounts {
    credentials: RwLock<HashMap<String, Credential>>,
    /// Keeps the cache in the order of the commits, without making logins wait for the disk.
    change: Mutex<()>,
}

impl Accounts {
    pub fn load(kv: &Kv) -> Result<Self> {
        let mut stored = Vec::new();
        let visit = &mut |key: &[u8], value: &[u8]| {
            let user = String::from_utf8_lossy(&key[KEY_PREFIX.len()..]).into_owned();
            stored.push(serde_json::from_slice(value).map(|credential| (user, credential)));
            ControlFlow::Continue(())
        };
        let (start, end) = (KEY_PREFIX.as_bytes(), Some(KEY_END.as_bytes()));
        let mut transaction = kv.begin();
        transaction
            .scan(ENGINE_SPACE, start, end, Direction::Forward, Read::Snapshot, visit)
            .map_err(sql_error)?;
        let credentials = stored.into_iter().collect::<Result<_, _>>().map_err(Error::internal)?;
        Ok(Self { credentials: RwLock::new(credentials), change: Mutex::default() })
    }

    pub fn credential(&self, user: &str) -> Option<Credential> {
        self.credentials.read().get(user).cloned()
    }

    pub fn set_credential(&self, kv: &Kv, user: &str, credential: Credential) -> Result<()> {
        let _change = self.change.lock();
        let key = format!("{KEY_PREFIX}{user}").into_bytes();
        let value = serde_json::to_vec(&credential).map_err(Error::internal)?;
        let mut transaction = kv.begin();
        match self.credential(user) {
            Some(_) => transaction.put(ENGINE_SPACE, &key, &value),
            None => transaction.insert(ENGINE_SPACE, &key, &value),
        }
        .and_then(|()| transaction.commit().wait())
        .map_err(sql_error)?;
        self.credentials.write().insert(user.to_owned(), credential);
        Ok(())
    }
}
