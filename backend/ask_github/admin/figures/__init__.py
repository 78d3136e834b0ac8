"""The ledger, summed and searched for the panel."""
