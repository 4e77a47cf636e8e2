#include "capture/recorder.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "capture/take_file.hpp"

namespace understudy {

class Recorder::Worker {
 public:
  Worker(const fs::path& path, const Take& take) : writer_(path, take), blank_{take.tracks, {}}, filling_(blank_) {
    writer_.flush();
    thread_ = std::thread([this] { write_batches(); });
  }

  ~Worker() { stop(); }

  void record(std::size_t track, const Frame& frame) {
    rethrow_failure();
    // Handing over before a frame, not after it, keeps all seats of one step in one batch.
    Track& block = filling_.tracks.at(track);
    if (static_cast<double>(block.size()) >= std::max(block.schema.fps / 3, 1.0)) hand_over();
    filling_.tracks[track].append(frame);
    if (filling_.tracks[track].schema.turn_based()) hand_over();
  }

  void record(const Checkpoint& checkpoint) { filling_.checkpoints.push_back(checkpoint); }

  void hand_over() {
    Batch full = std::exchange(filling_, blank_);
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(full));
    wake_.notify_one();
  }

  void finish(const std::optional<Outcome>& outcome) {
    stop();
    rethrow_failure();
    writer_.finish(outcome);
  }

  void rethrow_failure() const {
    if (failed_) std::rethrow_exception(failure_);
  }

 private:
  struct Batch {
    std::vector<Track> tracks;
    std::vector<Checkpoint> checkpoints;
  };

  void stop() {
    if (!thread_.joinable()) return;
    hand_over();
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  std::optional<Batch> next_batch() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return std::nullopt;
    Batch batch = std::move(queue_.front());
    queue_.pop_front();
    return batch;
  }

  void write_batches() {
    try {
      while (const std::optional<Batch> batch = next_batch()) {
        for (std::size_t i = 0; i < batch->tracks.size(); ++i) writer_.append(i, batch->tracks[i]);
        writer_.append(batch->checkpoints);
        writer_.flush();
      }
    } catch (...) {
      failure_ = std::current_exception();
      failed_ = true;
    }
  }

  TakeWriter writer_;
  const Batch blank_;
  Batch filling_;  ///< The game's thread alone uses it.

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Batch> queue_;
  bool stopping_ = false;

  std::exception_ptr failure_;  ///< Written once, before `failed_`.
  std::atomic<bool> failed_ = false;
  std::thread thread_;
};

Recorder::Recorder(const fs::path& path, const Take& take) : worker_(std::make_unique<Worker>(path, take)) {}

Recorder::~Recorder() = default;

void Recorder::record(std::size_t track, const Frame& frame) { worker_->record(track, frame); }

void Recorder::record(const Checkpoint& checkpoint) { worker_->record(checkpoint); }

void Recorder::flush() {
  worker_->rethrow_failure();
  worker_->hand_over();
}

void Recorder::finish(const std::optional<Outcome>& outcome) { worker_->finish(outcome); }

}  // namespace understudy
