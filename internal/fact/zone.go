package fact

import (
	"strings"
	"time"
	_ "time/tzdata" // so that a zone is known on a machine without the database
)

// Zone names a time zone, such as America/Chicago. The zero Zone is UTC.
type Zone string

// MachineZone stands for the zone of whichever machine does the work. It is only for one that has no name for its zone.
const MachineZone Zone = "Local"

// ParseZone refuses a name that is not in the time zone database. Blank text gives the zero Zone.
func ParseZone(name string) (Zone, error) {
	zone := Zone(strings.TrimSpace(name))
	_, err := time.LoadLocation(string(zone))
	if err != nil || zone == MachineZone {
		return "", BadInput("the time zone %.60q is not a zone's name, such as America/New_York or UTC", name)
	}
	return zone, nil
}

// Location returns the zone's rules, or UTC for a name that ParseZone would refuse.
func (z Zone) Location() *time.Location {
	location, err := time.LoadLocation(string(z))
	if err != nil {
		return time.UTC
	}
	return location
}
