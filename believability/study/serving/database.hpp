#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace understudy::serving {

/// A value on its way into or out of SQL.
struct SqlValue {
  SqlValue() = default;
  SqlValue(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : held(number) {}
  SqlValue(std::string text) : held(std::move(text)) {}
  SqlValue(std::string_view text) : held(std::string(text)) {}
  template <class T>
  SqlValue(const std::optional<T>& value) : SqlValue(value ? SqlValue(*value) : SqlValue()) {}

  bool is_null() const { return held.index() == 0; }
  /// These give 0 or "" for a value of another type.
  std::int64_t integer() const;
  std::size_t count() const { return static_cast<std::size_t>(integer()); }
  bool flag() const { return integer() != 0; }
  double real() const;
  std::string text() const;

  std::variant<std::monostate, std::int64_t, double, std::string> held;
};

using SqlRow = std::vector<SqlValue>;

/// A connection to SQLite, for one thread at a time. Every failure is an Error that names the file.
class Database {
 public:
  enum class Access : std::uint8_t { read, write };

  /// To write, creates the file if need be.
  Database(fs::path file, Access access);

  /// Runs one statement, with `values` in place of its question marks.
  std::vector<SqlRow> run(std::string_view sql, std::initializer_list<SqlValue> values = {});
  /// The first column of the first row; null if there is none.
  SqlValue value(std::string_view sql, std::initializer_list<SqlValue> values = {});
  void run_script(const std::string& sql);
  /// Undoes the open transaction, if there is one.
  void roll_back() noexcept;

  const fs::path& file() const { return file_; }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void check(int result) const;
  sqlite3_stmt* prepared(std::string_view sql);

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, Statement, std::less<>> statements_;
};

/// Changes are undone unless commit() is reached.
class Transaction {
 public:
  /// To write, waits for its turn among writers now. A reader may still write, but fails at once if it is not its turn.
  Transaction(Database& database, Database::Access access) : database_(database) {
    database.run(access == Database::Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  ~Transaction() { database_.roll_back(); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// Returns once the changes are on the disk.
  void commit() { database_.run("COMMIT"); }

 private:
  Database& database_;
};

}  // namespace understudy::serving
