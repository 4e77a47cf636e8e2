#include "believability/study/serving/database.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/host/no_room.hpp"

namespace understudy::serving {
namespace {

constexpr int patience_ms = 5000;

std::string uri_of(const fs::path& file) {
  std::string uri = "file://";
  for (const char c : fs::absolute(file).string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  return uri;
}

int bind(sqlite3_stmt* statement, int place, const SqlValue& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value.held)) return sqlite3_bind_int64(statement, place, *number);
  if (const auto* number = std::get_if<double>(&value.held)) return sqlite3_bind_double(statement, place, *number);
  if (const auto* text = std::get_if<std::string>(&value.held))
    return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
  return sqlite3_bind_null(statement, place);
}

SqlValue value_at(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER: return sqlite3_column_int64(statement, column);
    case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
    case SQLITE_TEXT: {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      return std::string(text, sqlite3_column_bytes(statement, column));
    }
    default: return {};
  }
}

template <class T>
T held_or_default(const SqlValue& value) {
  const T* held = std::get_if<T>(&value.held);
  return held ? *held : T{};
}

}  // namespace

std::int64_t SqlValue::integer() const { return held_or_default<std::int64_t>(*this); }
double SqlValue::real() const { return held_or_default<double>(*this); }
std::string SqlValue::text() const { return held_or_default<std::string>(*this); }

Database::Database(fs::path file, Access access) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  // Readers share an index of the write-ahead log through the -shm file. Where there is none and none can be made,
  // nobody is writing, and a reader can keep the index to itself.
  const bool alone = access == Access::read && !fs::exists(file_.string() + "-shm") &&
                     ::access(fs::absolute(file_).parent_path().c_str(), W_OK) != 0;
  std::string uri = uri_of(file_);
  if (alone) uri += fs::exists(file_.string() + "-wal") ? "?mode=ro&vfs=unix-none" : "?immutable=1";

  // A reader too asks to write, which SQLite grants if it can: only then does it tidy the log away on closing.
  const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | (access == Access::write ? SQLITE_OPEN_CREATE : 0);
  sqlite3* opened = nullptr;
  const int result = sqlite3_open_v2(uri.c_str(), &opened, flags, nullptr);
  connection_.reset(opened);
  check(result);
  sqlite3_busy_timeout(opened, patience_ms);
  if (alone) run("PRAGMA locking_mode = EXCLUSIVE");
  if (access == Access::read) run("PRAGMA query_only = ON");
}

std::vector<SqlRow> Database::run(std::string_view sql, std::initializer_list<SqlValue> values) {
  const Statement reset_at_end(prepared(sql), sqlite3_reset);
  sqlite3_stmt* statement = reset_at_end.get();
  int place = 0;
  for (const SqlValue& one : values) check(bind(statement, ++place, one));
  std::vector<SqlRow> rows;
  int result = SQLITE_OK;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
    SqlRow& row = rows.emplace_back();
    for (int i = 0; i < sqlite3_column_count(statement); ++i) row.push_back(value_at(statement, i));
  }
  check(result);
  return rows;
}

SqlValue Database::value(std::string_view sql, std::initializer_list<SqlValue> values) {
  const std::vector<SqlRow> rows = run(sql, values);
  return rows.empty() ? SqlValue() : rows[0][0];
}

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::roll_back() noexcept {
  if (sqlite3_get_autocommit(connection_.get()) == 0)
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return;
  // SQLite calls most of these a "disk I/O error".
  const int system_cause = result == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(connection_.get());
  if (const auto lack = no_room_in(std::generic_category().message(system_cause));
      lack && (result == SQLITE_FULL || result == SQLITE_IOERR || result == SQLITE_CANTOPEN)) {
    throw Error("{}: cannot write it: {}", file_.string(), *lack);
  }
  const char* cause = sqlite3_errmsg(connection_.get());
  switch (result) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: throw Error("{}: is damaged ({}); restore it from a copy", file_.string(), cause);
    case SQLITE_BUSY: throw Error("{}: another program is holding it; close that and try again", file_.string());
    default: throw Error("{}: {}", file_.string(), cause);
  }
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
  statements_.emplace(sql, Statement(statement, sqlite3_finalize));
  return statement;
}

}  // namespace understudy::serving
