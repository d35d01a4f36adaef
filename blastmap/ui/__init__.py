"""The page. The only part of blastmap that imports Streamlit."""
