"""Who may control the table: pairing a phone, the control code and the API token."""
