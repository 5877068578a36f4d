package research

func scoreProvenance(*Input) *Provenance { return &Provenance{} }
