// Package live tests assay in the agents' real programs, against a scripted model. scripts/agents installs them and runs it.
package live
