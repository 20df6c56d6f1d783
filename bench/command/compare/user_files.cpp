#include "command/compare/user_files.hpp"

#include <cstring>

#include "command/compare/cells.hpp"
#include "command/compare/session.hpp"
#include "command/failure.hpp"
#include "command/host_memory.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

double members_of(const Operand& input) {
  return count_entries(
      {input.shape.begin(), input.shape.begin() + static_cast<Index>(input.batch_rank)});
}

bench::Cell cell_of(bench::Op op, const Job& job, const std::string& shapes) {
  const Layout& first = job.operands[0].layout;
  const Index columns = job.input_count() == 1 ? 1 : job.operands[1].layout.extents[Layout::cols];
  bench::Cell cell =
      make_cell(op, choose_type(std::string(traits_of(job.scalar).name)),
                first.extents[Layout::rows], first.extents[Layout::cols], columns, shapes);
  const double count = count_entries(job.batch);
  if (count < 1 || count > largest_batch) {
    throw Failure(concat(shapes, ": a batch to be timed has 1 to ", largest_batch, " members"));
  }
  cell.count = job.matrix_count();
  cell.shared_matrix = cell.count > 1 && members_of(job.operands[0]) == 1;
  return cell;
}

}  // namespace

UserFiles::UserFiles(bench::Op op, const std::vector<std::string>& paths) : cell_{op, {}, 1, 1} {
  const Operation& operation = find_operation(bench::operation(op).name);
  if (paths.size() != operation.input_count()) {
    const auto wanted = static_cast<Index>(operation.input_count());
    throw Failure(concat(operation.name, " takes ", format_count(wanted, "input", "inputs"),
                         ", not ", paths.size()));
  }
  std::vector<npy::Reader> files(paths.begin(), paths.end());
  job_ = plan_job(operation, {}, "", files);
  cell_ = cell_of(op, job_, describe_shapes(files));
  for (std::size_t i = 0; i < files.size(); ++i) {
    Operand& input = job_.operands[i];
    if (input.bytes_needed() > available_host_memory()) {
      throw Failure(concat(paths[i], ": it is too large for this machine's memory"));
    }
    input.data = Buffer(static_cast<std::size_t>(input.bytes_needed()));
    files[i].read_into(input.data.as<std::byte>(), job_.scalar);
    if (members_of(input) < static_cast<double>(cell_.count) && !(i == 0 && cell_.shared_matrix)) {
      print_failure(concat("warning: ", paths[i], " is copied out for each member of the batch, ",
                           "so a call that broadcasts it may be quicker than these times"));
    }
  }
}

void UserFiles::write(std::size_t parameter, const bench::Operand& to) const {
  const Operand& input = job_.operands.at(parameter);
  const auto& strides = input.layout.strides;
  const auto entry_bytes = static_cast<Index>(to.entry_bytes);
  for (Index member = 0; member < to.count; ++member) {
    const Shape coordinates = job_.coordinates(member);
    Index first = 0;
    for (std::size_t d = 0; d < coordinates.size(); ++d) {
      first += coordinates[d] * strides[max_batch_rank - coordinates.size() + d];
    }
    auto* const matrix = static_cast<std::byte*>(to.member(member).data);
    for (Index i = 0; i < to.rows; ++i) {
      for (Index j = 0; j < to.cols; ++j) {
        const Index from = first + i * strides[Layout::rows] + j * strides[Layout::cols];
        std::memcpy(matrix + (i * to.row_stride + j * to.col_stride) * entry_bytes,
                    input.data.as<std::byte>() + from * entry_bytes, to.entry_bytes);
      }
    }
  }
}

}  // namespace shoal::command
