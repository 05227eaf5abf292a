package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/audit"
	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/store"
	"factflow/internal/upkeep"
	"factflow/internal/upkeep/backup"
	"factflow/server/app"
	"factflow/server/archive"
	"factflow/storage"
)

// CheckStore verifies all that the store holds, and the home's key and id. Like Repair and Restore it comes before app.Open,
// which gives a new store an id, and refuses one that is partly restored.
func CheckStore(ctx context.Context, cfg config.Config) (upkeep.Health, error) {
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return upkeep.Health{}, err
	}
	health, err := upkeep.Check(ctx, s)
	health.Faults = append(health.Faults, homeFaults(cfg)...)
	return health, err
}

// homeFaults returns those of the home's files that a backup holds. A restore puts back one that is gone.
func homeFaults(cfg config.Config) (faults []upkeep.Fault) {
	note := func(file, problem string) {
		remedy := "mv " + upkeep.ShellWord(file) + " " + upkeep.ShellWord(file+".damaged")
		faults = append(faults, upkeep.Fault{Object: file, Problem: problem, Remedy: remedy})
	}
	if _, err := os.Stat(cfg.AuditKey); err == nil {
		if _, err := audit.LoadKey(cfg.AuditKey); fact.IsBadInput(err) {
			note(cfg.AuditKey, "the signing key is damaged; once it is moved away, a restore puts it back, or else a new one is made")
		}
	}
	hostID := filepath.Join(cfg.Home, "host", store.IdentityName)
	if data, err := os.ReadFile(hostID); err == nil {
		if format, intact := store.Intact(data); !intact || format != "store" {
			note(hostID, "the home's id is damaged; once it is moved away, a restore puts it back, "+
				"or else watches need their files and typed secrets again")
		}
	}
	return faults
}

// Repair mends the store, from a backup too if one is named.
func Repair(ctx context.Context, cfg config.Config, backupFile string) (upkeep.Repaired, error) {
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return upkeep.Repaired{}, err
	}
	presence, err := storage.Enter(ctx, s)
	if err != nil {
		return upkeep.Repaired{}, err
	}
	defer presence.Leave()
	opts := upkeep.RepairOptions{Actor: Caller().Actor()}
	if backupFile != "" {
		a, err := backup.Open(ctx, backupFile)
		if err != nil {
			return upkeep.Repaired{}, err
		}
		defer a.Close()
		opts.Backup, err = a.ObjectsFor(ctx, s)
		if err != nil {
			return upkeep.Repaired{}, err
		}
	}
	repaired, err := upkeep.Repair(ctx, s, opts)
	repaired.Health.Faults = append(repaired.Health.Faults, homeFaults(cfg)...)
	return repaired, err
}

// Prune frees what the policy allows and no running workflow needs. Unless it is certain that nothing else uses the store, it
// makes the grace as long as work under way needs it.
func (s Service) Prune(ctx context.Context, p upkeep.Policy) (freed upkeep.Freed, err error) {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return freed, err
	}
	prune := func(alone bool) error {
		began, err := addRunning(ctx, cluster, &p)
		if err != nil {
			return err
		}
		safe := upkeep.SafeSpare(began)
		lengthened := !alone && p.Spare.After(safe)
		if lengthened {
			p.Spare = safe
		}
		freed, err = upkeep.Prune(ctx, s.env.Store, p)
		if lengthened {
			freed.SparedSince = safe
		}
		return err
	}
	if p.Spare.After(upkeep.SafeSpare(time.Now())) { // only so short a grace is worth keeping other commands waiting
		err = s.env.Presence.Exclusively(prune)
	} else {
		err = prune(false)
	}
	return freed, err
}

// addRunning gives the policy the running workflows. It returns when the oldest step that is under way began, or else the present.
func addRunning(ctx context.Context, cluster *app.Cluster, p *upkeep.Policy) (began time.Time, err error) {
	began = time.Now()
	err = archive.List(ctx, cluster, archive.Ours+" AND ExecutionStatus = 'Running'", 0, func(info *workflow.WorkflowExecutionInfo) error {
		id, execution := info.GetExecution().GetWorkflowId(), info.GetExecution().GetRunId()
		// Asked before the history, so that a step which ends in between has its output there.
		description, err := cluster.DescribeWorkflowExecution(ctx, id, execution)
		if err != nil {
			return err
		}
		for _, step := range description.GetPendingActivities() {
			started := step.GetLastStartedTime()
			if step.GetState() != enums.PENDING_ACTIVITY_STATE_SCHEDULED && started != nil && started.AsTime().Before(began) {
				began = started.AsTime()
			}
		}
		events, err := archive.Events(ctx, cluster, id, execution)
		if err != nil {
			return err
		}
		data, err := proto.Marshal(&history.History{Events: events}) // which leaves the payloads as they are
		p.Running = append(p.Running, data)
		p.Workflows = append(p.Workflows, id)
		p.Open = append(p.Open, archive.RunOf(info))
		return err
	})
	return began, err
}

// Saved is what a backup holds.
type Saved struct {
	backup.Tally
	// File is empty for a backup that went to a stream.
	File string
	// Faults are the installation's, and so the backup's too.
	Faults []upkeep.Fault
}

// Backup writes all that cannot be made again, while runs, watches and prunes go on. What is damaged is written as it is.
func (s Service) Backup(ctx context.Context, w io.Writer) (Saved, error) {
	health, err := CheckStore(ctx, s.env.Config)
	if err != nil {
		return Saved{}, err
	}
	tally, err := installation(s.env.Config, s.env.Store).Write(ctx, w)
	return Saved{Tally: tally, Faults: health.Faults}, err
}

// BackupTo is Backup into a file. One with faults does not replace an earlier file, which may be the only way to mend them.
func (s Service) BackupTo(ctx context.Context, file string) (Saved, error) {
	health, err := CheckStore(ctx, s.env.Config)
	if err != nil {
		return Saved{}, err
	}
	saved := Saved{File: file, Faults: health.Faults}
	extension := filepath.Ext(file)
	beside := strings.TrimSuffix(file, extension) + ".damaged" + extension
	if _, err := os.Stat(file); len(saved.Faults) > 0 && !errors.Is(err, fs.ErrNotExist) {
		saved.File = beside
	}
	atomicfile.RemoveDrafts(file)
	atomicfile.RemoveDrafts(beside)
	err = atomicfile.ReplacePrivate(saved.File, func(w io.Writer) (err error) {
		saved.Tally, err = installation(s.env.Config, s.env.Store).Write(ctx, w)
		return err
	})
	if err != nil {
		return saved, fmt.Errorf("write %s: %w", saved.File, err)
	}
	return saved, nil
}

func installation(cfg config.Config, s storage.Store) backup.Installation {
	return backup.Installation{Store: s, Home: cfg.Home, Key: cfg.AuditKey}
}

// Restore puts a backup into the home and store that cfg names, and returns the faults that they then have.
func Restore(ctx context.Context, cfg config.Config, file string) (backup.Restored, []upkeep.Fault, error) {
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return backup.Restored{}, nil, err
	}
	restored, err := installation(cfg, s).Restore(ctx, file)
	if err != nil {
		return restored, nil, err
	}
	health, err := CheckStore(ctx, cfg)
	return restored, health.Faults, err
}
