package measure

// Judge reviews a round. The knowledge that it gives adds to what after was scored
// with; of a rejected round nothing is learnt.
func Judge(before, after *Measurement, round Round) (Review, Knowledge) {
	return Review{RulesChanged: before.Audit.Settings != after.Audit.Settings}, after.knowledge
}
