//! Variables that clients read, and that have only one value in Rutile.

use super::Plain;

/// Setting one to the value that it has is accepted, as drivers and dumps do that.
pub(crate) fn fixed_variables() -> Vec<(&'static str, Plain)> {
    vec![
        ("character_set_filesystem", "binary".into()),
        ("character_set_system", "utf8mb3".into()),
        ("completion_type", "NO_CHAIN".into()),
        ("default_storage_engine", "InnoDB".into()),
        ("default_tmp_storage_engine", "InnoDB".into()),
        ("explicit_defaults_for_timestamp", Plain::Flag(true)),
        ("gtid_mode", "OFF".into()),
        ("init_connect", "".into()),
        ("innodb_flush_log_at_trx_commit", Plain::Number(1)),
        ("innodb_strict_mode", Plain::Flag(true)),
        ("lc_messages", "en_US".into()),
        ("lc_time_names", "en_US".into()),
        ("license", "Apache-2.0".into()),
        ("local_infile", Plain::Flag(false)),
        ("log_bin", Plain::Flag(false)),
        ("lower_case_file_system", Plain::Flag(false)),
        ("lower_case_table_names", Plain::Number(0)),
        ("max_error_count", Plain::Number(1024)),
        ("max_execution_time", Plain::Number(0)),
        ("net_buffer_length", Plain::Number(16384)),
        ("performance_schema", Plain::Flag(false)),
        ("protocol_version", Plain::Number(10)),
        ("read_only", Plain::Flag(false)),
        ("sql_auto_is_null", Plain::Flag(false)),
        ("sql_quote_show_create", Plain::Flag(true)),
        ("sql_safe_updates", Plain::Flag(false)),
        ("terminology_use_previous", "NONE".into()),
        ("version", crate::VERSION.into()),
        ("version_comment", "Rutile".into()),
    ]
}
