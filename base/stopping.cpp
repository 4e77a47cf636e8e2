#include "base/stopping.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

namespace understudy {
namespace {

struct UnfinishedWork {
  std::mutex mutex;
  std::condition_variable released;
  std::size_t holds = 0;
  std::vector<std::pair<const void*, std::function<void()>>> undos;
};

/// Never destroyed, as a game may still write a file from the destructor of a static.
UnfinishedWork& unfinished_work() {
  static UnfinishedWork& work = *new UnfinishedWork;
  return work;
}

std::atomic<bool> stop_is_requested = false;

}  // namespace

// A count and not a lock, as a thread that holds off a stop may be waiting for another that does so too.
Uninterrupted::Uninterrupted() {
  UnfinishedWork& work = unfinished_work();
  std::unique_lock lock(work.mutex);
  work.released.wait(lock, [&] { return !stop_is_requested || work.holds > 0; });
  ++work.holds;
}

Uninterrupted::~Uninterrupted() {
  UnfinishedWork& work = unfinished_work();
  const std::lock_guard lock(work.mutex);
  if (--work.holds == 0) work.released.notify_all();
}

void undo_at_stop(const void* owner, std::function<void()> undo) {
  const Uninterrupted whole;
  const std::lock_guard lock(unfinished_work().mutex);
  unfinished_work().undos.emplace_back(owner, std::move(undo));
}

void forget_undo(const void* owner) {
  const Uninterrupted whole;
  const std::lock_guard lock(unfinished_work().mutex);
  std::erase_if(unfinished_work().undos, [&](const auto& undo) { return undo.first == owner; });
}

void request_stop() { stop_is_requested = true; }

void undo_unfinished() {
  UnfinishedWork& work = unfinished_work();
  std::unique_lock lock(work.mutex);
  work.released.wait(lock, [&] { return work.holds == 0; });
  for (; !work.undos.empty(); work.undos.pop_back()) work.undos.back().second();
}

}  // namespace understudy
