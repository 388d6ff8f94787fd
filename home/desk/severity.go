package desk

import "clawa/home"

// graveRisk is the risk from which a flag counts as an error.
const graveRisk = 4

// Severity says how a risk is shown. No risk has none.
func Severity(risk int) (severity home.Severity) {
	switch {
	case risk >= graveRisk:
		return home.Error
	case risk > 0:
		return home.Warning
	}
	return severity
}
