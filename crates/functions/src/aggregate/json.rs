//! `JSON_ARRAYAGG` and `JSON_OBJECTAGG`.

use rutile_plan::{Accumulator, AggregateCall};
use rutile_types::json::{Builder, Json};
use rutile_types::{Context, DataType, Kind, Repr, Result, Strings, ValueRef, Vector};

use super::accumulating;
use crate::json::{null_key, to_json_value, to_key};
use crate::registry::{Call, wrong_count};
use crate::string::fits_packet;

pub(super) fn array(call: Call) -> Result<AggregateCall> {
    Ok(collect(call.coerce(0, to_json_value), false))
}

pub(super) fn object(call: Call) -> Result<AggregateCall> {
    if call.arguments.len() != 2 {
        return Err(wrong_count(call.name));
    }
    Ok(collect(call.coerce(0, to_key).coerce(1, to_json_value), true))
}

fn collect(call: Call, is_object: bool) -> AggregateCall {
    let empty = Collect { name: call.name, is_object, groups: Vec::new(), item_bytes: 0 };
    accumulating(call.name, call.arguments, DataType::new(Kind::Json), empty)
}

#[derive(Clone)]
struct Collect {
    name: &'static str,
    is_object: bool,
    /// The arguments of each group's rows, one after another. A NULL is empty.
    groups: Vec<Strings>,
    item_bytes: usize,
}

impl Accumulator for Collect {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.groups.resize(group_count, Strings::default());
        for (row, &group) in groups.iter().enumerate() {
            if self.is_object && arguments[0].is_null(row) {
                return Err(null_key());
            }
            for argument in arguments {
                let item = if let ValueRef::Bytes(item) = argument.get(row) { item } else { &[] };
                self.groups[group as usize].push(item);
                self.item_bytes += item.len() + size_of::<usize>();
            }
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        let more = std::mem::take(&mut self.groups[from]);
        (0..more.len()).for_each(|at| self.groups[into].push(more.get(at)));
        self.item_bytes += more.memory_bytes();
        self.groups[from] = more;
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, context: &mut Context) -> Result<Vector> {
        self.groups.resize(group_count, Strings::default());
        let (mut out, mut document) = (Vector::new(Repr::Bytes), Vec::new());
        let step = 1 + usize::from(self.is_object);
        for items in self.groups {
            document.clear();
            let mut container = Builder::new(self.is_object, &mut document);
            for first in (0..items.len()).step_by(step) {
                container.push(items.get(first), Json::new(items.get(first + step - 1)));
            }
            container.finish()?;
            let is_known = !items.is_empty() && fits_packet(document.len(), self.name, context)?;
            out.push(if is_known { ValueRef::Bytes(&document) } else { ValueRef::Null });
        }
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.groups.as_slice()) + self.item_bytes
    }
}
