//! Which collation strings take when they meet.

use rutile_plan::{Expr, ExprKind};
use rutile_types::{Charset, Coercibility, Collation, DataType, Error, Kind, Result, Value, code};

use crate::Settings;
use crate::coerce::{replace, to_string};
use crate::kernel::Kernel;
use crate::types::{self, char_length};

/// A collation, and how strongly its string holds on to it.
pub(crate) type Claim = (Collation, Coercibility);

/// A number or a date becomes a string in the connection's collation.
pub(crate) fn claim(ty: &DataType, settings: &Settings) -> Claim {
    match ty.kind {
        Kind::Null => (Collation::BINARY, Coercibility::Ignorable),
        Kind::Json => (Charset::Utf8mb4.bin_collation(), Coercibility::Column),
        Kind::Bit => (Collation::BINARY, Coercibility::Column),
        kind if kind.is_string() => (ty.collation, ty.coercibility),
        _ => (settings.collation, Coercibility::Numeric),
    }
}

/// The collation of a string that is made from values of these types.
pub(crate) fn common_collation(
    types: &[&DataType],
    operation: &str,
    settings: &Settings,
) -> Result<Claim> {
    let mut claims = types.iter().map(|ty| claim(ty, settings));
    let first = claims.next().unwrap_or((settings.collation, Coercibility::Literal));
    match claims.try_fold(first, merge) {
        Some((collation, Coercibility::Numeric)) => Ok((collation, Coercibility::Literal)),
        Some(claim) => Ok(claim),
        None => Err(illegal_mix(types, operation, settings)),
    }
}

/// Makes all operands strings of one collation, under which they can be compared.
pub(crate) fn unify_for_comparison(
    operands: &mut [Expr],
    operation: &str,
    settings: &Settings,
) -> Result<Collation> {
    let types: Vec<&DataType> = operands.iter().map(|operand| &operand.ty).collect();
    let (collation, coercibility) = common_collation(&types, operation, settings)?;
    let to = collation.charset();
    let may_lose = |ty: &DataType| {
        let from = ty.collation.charset();
        from != to
            && !matches!(from, Charset::Binary | Charset::Ascii)
            && !matches!(to, Charset::Utf8mb4 | Charset::Binary)
    };
    let mix = (coercibility == Coercibility::None || types.iter().any(|ty| may_lose(ty)))
        .then(|| illegal_mix(&types, operation, settings));
    for operand in operands {
        match &mix {
            Some(mix) if coercibility == Coercibility::None => return Err(mix.clone()),
            Some(mix) if may_lose(&operand.ty) => convert_exactly(operand, collation, mix)?,
            _ => replace(operand, |operand| to_string(operand, collation)),
        }
    }
    Ok(collation)
}

/// A lost character would compare as `?`, so it is an error.
fn convert_exactly(operand: &mut Expr, collation: Collation, mix: &Error) -> Result<()> {
    let (from, mix) = (operand.ty.collation.charset(), mix.clone());
    let convert =
        move |bytes: &[u8], out: &mut Vec<u8>| match from.convert(bytes, collation.charset()) {
            (converted, None) => {
                out.extend_from_slice(&converted);
                Ok(Some(()))
            }
            _ => Err(mix.clone()),
        };
    let ty = types::string(char_length(&operand.ty, collation), collation, operand.ty.coercibility);
    if let ExprKind::Literal(Value::Bytes(bytes)) = &operand.kind {
        let mut converted = Vec::new();
        convert(bytes, &mut converted)?;
        *operand = Expr::literal(Value::Bytes(converted), ty);
    } else {
        replace(operand, |operand| {
            Kernel::new("convert_exactly", vec![operand], ty)
                .total()
                .bytes(move |row, out| convert(row.bytes(0), out))
        });
    }
    Ok(())
}

/// `expr COLLATE collation`
pub fn collate(expr: Expr, collation: Collation) -> Result<Expr> {
    let charset = match expr.ty.kind {
        Kind::Json => Charset::Utf8mb4,
        kind if kind.is_string() || kind == Kind::Null => expr.ty.collation.charset(),
        _ => collation.charset(),
    };
    if charset != collation.charset() {
        let message = format!(
            "COLLATION '{}' is not valid for CHARACTER SET '{}'",
            collation.name(),
            charset.name()
        );
        return Err(Error::new(code::COLLATION_CHARSET_MISMATCH, message));
    }
    let ty = types::string(char_length(&expr.ty, collation), collation, Coercibility::Explicit);
    Ok(crate::coerce::retype(to_string(expr, collation), ty))
}

fn merge(a: Claim, b: Claim) -> Option<Claim> {
    let (strong, weak) = if b.1 < a.1 { (b, a) } else { (a, b) };
    let tied = a.1 == b.1;
    if a.0.charset() != b.0.charset() {
        if a.0 == Collation::BINARY || b.0 == Collation::BINARY {
            return Some(if tied { (Collation::BINARY, a.1) } else { strong });
        }
        let superset = [(strong, weak), (weak, strong)].into_iter().find(|(outer, inner)| {
            outer.1 <= inner.1 && holds(outer.0.charset(), inner.0.charset(), tied)
        });
        let yields = !tied && weak.1 >= Coercibility::SystemConstant;
        return superset.map(|(outer, _)| outer).or(yields.then_some(strong));
    }
    match (a.0.compares_bytes(), b.0.compares_bytes()) {
        _ if !tied || a.0 == b.0 => Some(strong),
        _ if a.1 == Coercibility::Explicit => None,
        (true, true) => None,
        (true, false) => Some(a),
        (false, true) => Some(b),
        (false, false) => Some((a.0.charset().bin_collation(), Coercibility::None)),
    }
}

/// Whether strings of `inner` are converted to `outer` without being asked.
fn holds(outer: Charset, inner: Charset, tied: bool) -> bool {
    inner == Charset::Ascii || (outer.is_unicode() && !(tied && inner == Charset::Utf8mb4))
}

fn illegal_mix(types: &[&DataType], operation: &str, settings: &Settings) -> Error {
    let describe = |ty: &DataType| {
        const NAMES: [&str; 7] =
            ["EXPLICIT", "NONE", "IMPLICIT", "SYSCONST", "COERCIBLE", "NUMERIC", "IGNORABLE"];
        let (collation, coercibility) = claim(ty, settings);
        format!("({},{})", collation.name(), NAMES[coercibility as usize])
    };
    let (code, operands) = match types {
        [a, b] => {
            (code::CANT_AGGREGATE_2COLLATIONS, format!(" {} and {}", describe(a), describe(b)))
        }
        [a, b, c] => (
            code::CANT_AGGREGATE_3COLLATIONS,
            format!(" {}, {}, {}", describe(a), describe(b), describe(c)),
        ),
        _ => (code::CANT_AGGREGATE_NCOLLATIONS, String::new()),
    };
    Error::new(code, format!("Illegal mix of collations{operands} for operation '{operation}'"))
}
