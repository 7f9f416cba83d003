// Each thread's current device, and what happens before one is chosen.
#pragma once

#include "checker/domain/Extent.h"
#include "checker/runtime/Machine.h"
#include "checker/runtime/ProgramNotes.h"

namespace accthreadlint::runtime {

/// Takes no Choice.
Likeness compareDevices(Terms &T, Term A, Term B);

void chooseDevice(Machine &M, Term Number, bool ByCuda);
void useDevice(Machine &M, const op::UseDevice &Op);
/// The runtime starts, or takes memory, on the current device.
void takeDeviceResource(Machine &M);
/// \p Device is NoTerm for all.
void shutDown(Machine &M, Term Device);
/// Code that we cannot see may have chosen a device. \p Indirect: it is called
/// through a pointer.
void mayChooseDevice(Machine &M, bool Indirect);

/// Puts the choices that came late in the program's notes.
void noteLateChoices(Machine &M);
/// Observes those that are faults, once a program has been run.
void finishChoices(const ProgramNotes &Notes, Observations &Seen);

} // namespace accthreadlint::runtime
