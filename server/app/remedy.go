package app

import (
	"errors"
	"io/fs"

	"factflow/internal/fact"
	"factflow/storage"
)

// Remedy says what to do about an object that is damaged, missing or given up.
const Remedy = "`factflow store check` names the object, and `factflow store repair` mends it; " +
	"one that a repair has given up needs `factflow store repair --from BACKUP`"

// damageError is a storage.ErrDamaged, also where its cause is that an object is missing.
type damageError struct{ cause error }

func (e damageError) Error() string {
	return "something that the run stored is damaged or missing (" + e.cause.Error() + "); " + Remedy
}

func (e damageError) Unwrap() []error { return []error{e.cause, storage.ErrDamaged} }

// withRemedy adds the remedy to an error from reading what a run's records name, if it has one.
func withRemedy(err error) error {
	isBroken := errors.Is(err, storage.ErrDamaged) || errors.Is(err, fs.ErrNotExist)
	if !isBroken || fact.IsBadInput(err) {
		return err
	}
	return damageError{err}
}
