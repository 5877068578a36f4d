package token

// StopWord reports whether a lower-case English word says nothing on its own.
func StopWord(word string) bool {
	switch word {
	case "a", "about", "above", "according", "across", "additionally", "after", "afterwards", "again", "against",
		"all", "almost", "along", "already", "also", "although", "always", "am", "among", "an", "and", "another",
		"any", "are", "around", "as", "at", "be", "because", "been", "before", "being", "below", "besides", "between",
		"both", "but", "by", "can", "cannot", "could", "currently", "despite", "did", "didn", "do", "does", "doesn",
		"doing", "don", "done", "down", "due", "during", "each", "either", "else", "etc", "even", "eventually",
		"ever", "every", "few", "finally", "following", "for", "from", "further", "furthermore", "had", "has", "have",
		"having", "he", "hence", "her", "here", "hers", "herself", "him", "himself", "his", "how", "however", "i",
		"if", "in", "including", "indeed", "initially", "instead", "into", "is", "isn", "it", "its", "itself", "just",
		"later", "least", "less", "like", "ll", "many", "may", "me", "meanwhile", "might", "more", "moreover", "most",
		"much", "must", "my", "neither", "nevertheless", "no", "nor", "not", "now", "of", "off", "often", "on",
		"once", "one", "only", "onto", "or", "originally", "other", "others", "our", "ours", "out", "over", "own",
		"per", "previously", "prior", "rather", "re", "respectively", "same", "several", "shall", "she", "should",
		"since", "so", "some", "soon", "still", "subsequently", "such", "than", "that", "the", "their", "theirs",
		"them", "themselves", "then", "there", "thereafter", "therefore", "these", "they", "this", "those", "though",
		"through", "throughout", "thus", "to", "together", "too", "toward", "towards", "under", "unless", "unlike",
		"until", "up", "upon", "us", "ve", "very", "via", "was", "wasn", "we", "well", "were", "what", "whatever",
		"when", "where", "whereas", "whether", "which", "while", "whilst", "who", "whom", "whose", "why", "will",
		"with", "within", "without", "would", "yes", "yet", "you", "your", "yours":
		return true
	}
	return false
}

// regularForm maps the common English words that no suffix rule relates.
func regularForm(word string) string {
	switch word {
	case "began", "begun":
		return "begin"
	case "became":
		return "become"
	case "born", "birth":
		return "bear"
	case "bought":
		return "buy"
	case "broke", "broken":
		return "break"
	case "brought":
		return "bring"
	case "built":
		return "build"
	case "came":
		return "come"
	case "caught":
		return "catch"
	case "children":
		return "child"
	case "chose", "chosen", "choice":
		return "choose"
	case "died", "dies", "dying", "death", "dead":
		return "die"
	case "drew", "drawn":
		return "draw"
	case "drove", "driven":
		return "drive"
	case "fell", "fallen":
		return "fall"
	case "feet":
		return "foot"
	case "felt":
		return "feel"
	case "flew", "flown":
		return "fly"
	case "fought":
		return "fight"
	case "gave", "given":
		return "give"
	case "grew", "grown", "growth":
		return "grow"
	case "held":
		return "hold"
	case "hid", "hidden":
		return "hide"
	case "kept":
		return "keep"
	case "knew", "known":
		return "know"
	case "led":
		return "lead"
	case "left":
		return "leave"
	case "lost", "loss":
		return "lose"
	case "made":
		return "make"
	case "marriage":
		return "marry"
	case "meant":
		return "mean"
	case "men":
		return "man"
	case "met":
		return "meet"
	case "paid":
		return "pay"
	case "ran":
		return "run"
	case "rose", "risen":
		return "rise"
	case "said":
		return "say"
	case "sang", "sung":
		return "sing"
	case "sat":
		return "sit"
	case "saw", "seen":
		return "see"
	case "sent":
		return "send"
	case "shot":
		return "shoot"
	case "shown":
		return "show"
	case "sold", "sale", "sales":
		return "sell"
	case "sought":
		return "seek"
	case "spent":
		return "spend"
	case "spoke", "spoken":
		return "speak"
	case "stood":
		return "stand"
	case "struck":
		return "strike"
	case "taught":
		return "teach"
	case "thought":
		return "think"
	case "threw", "thrown":
		return "throw"
	case "told":
		return "tell"
	case "took", "taken":
		return "take"
	case "went", "gone":
		return "go"
	case "women":
		return "woman"
	case "won":
		return "win"
	case "wore", "worn":
		return "wear"
	case "wrote", "written":
		return "write"
	}
	return word
}
