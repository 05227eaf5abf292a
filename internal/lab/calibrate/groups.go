package calibrate

import "factflow/internal/tabular/textfile"

// ReadGroups returns the group of each claim's id, from JSON Lines files with "id" and "group".
func ReadGroups(paths []string) (map[string]string, error) {
	groups := map[string]string{}
	for _, path := range paths {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return nil, err
		}
		text, err := textfile.Decode(path, data)
		if err != nil {
			return nil, err
		}
		rows, err := textfile.JSON(path, text, []textfile.Field{{Key: "group", Names: []string{"group"}}, {Key: "id", Names: []string{"id"}}}, "")
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			groups[row.Fields["id"]] = row.Fields["group"]
		}
	}
	return groups, nil
}
