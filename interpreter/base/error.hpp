// The three ways in which a run is cut short: BASIC's own errors, typein's, and unusable files.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace typein {

/// What went wrong, in no dialect's words. Each dialect has a table of its numbers and messages.
enum class Fault : std::uint8_t {
  Numbered,  ///< The program chose the number itself, with ERROR n or RST 8.

  // Language
  Syntax,
  MissingOperand,
  TypeMismatch,
  IllegalDirect,
  LineTooLong,
  DirectStatementInFile,

  // Numbers
  Overflow,
  DivisionByZero,
  InvalidArgument,
  IntegerOutOfRange,

  // Variables and memory
  VariableNotFound,
  SubscriptOutOfRange,
  DuplicateDefinition,
  OutOfMemory,
  OutOfStringSpace,
  StringTooLong,
  StringTooComplex,
  NoRoomForLine,
  BadRamtop,

  // Control
  UndefinedLine,
  StatementLost,
  NextWithoutFor,
  ForWithoutNext,
  WhileWithoutWend,
  WendWithoutWhile,
  ReturnWithoutGosub,
  UndefinedFunction,
  ParameterMismatch,
  OutOfData,
  NoResume,
  ResumeWithoutError,
  CannotContinue,
  Stop,
  StopInInput,
  Break,        ///< Between statements.
  BreakRepeat,  ///< Inside a statement, which will start again.

  // Screen and channels
  OutOfScreen,
  InvalidColour,
  InvalidStream,
  InvalidDevice,

  // Files and tapes
  EndOfFile,
  FileNotFound,
  FileExists,
  FileAlreadyOpen,
  BadFileName,
  BadFileNumber,
  BadFileMode,
  BadFileData,
  BadRecordNumber,
  FieldOverflow,
  DiskFull,
  DiskError,
  TapeError,
};

/// An error of the original machine. The run loop adds the position; the dialect supplies the wording.
struct BasicError {
  Fault fault;
  std::uint8_t number = 0;  ///< For Fault::Numbered.
};

/// Ends the run for a reason that the original machine has no message for. BASIC cannot trap it.
struct Halt {
  enum class Cause : std::uint8_t {
    Exit,         ///< The program left BASIC: SYSTEM, or a jump to address 0.
    Unsupported,  ///< Such as a call to a ROM address that is not served.
    InputEnded,
    TimedOut,
  };
  Cause cause;
  std::string message = {};                                  ///< For standard error.
  std::optional<std::uint16_t> missing_code = std::nullopt;  ///< Where a routine should have been loaded.
};

/// A file that cannot be read, written or understood. The text says why, for standard error.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file that is sound, but of a kind that typein does not read.
struct ForeignFile : FileError {
  ForeignFile(const std::string& name, const std::string& what)
      : FileError(name + " is " + what + ", which typein cannot read"), kind(what) {}

  std::string kind;  ///< Such as "a PNG image".
};

}  // namespace typein
